"""Seeded battles with random effects. For a long run: PLAY_SEEDS=500 pytest <this file>"""

import os
from random import Random

import pytest

from rules.battle import system
from tests.playing import PARTY, Chat

SEEDS = range(int(os.environ.get("PLAY_SEEDS", "8")))
STEPS = 25
NAMES = ("Жар", "Озноб", "Морок", "Кора")
LASTING = (
    *("броня +9", "броня -3", "атака -9", "урон +2", "урон -9", "сила -2", "скорость -5"),
    *("скорость +2", "меткость +20", "блок +40", "броня 12", "стоек к огню", "уязвим к огню"),
    *("неуязвим к жару", "1д4 огнём за раунд", "9 урона за раунд", "лечит 3 за раунд"),
    *("1д3 урона за ночь", "пропуск хода", "пропуск хода", "преимущество", "тайно", *NAMES),
)
DURATIONS = ("", "1 раунд", "3 раунда", "до конца боя", "до урона", "до броска", "2 ночи")
AT_ONCE = ("1д6 огнём", "2 урона", "лечит 1д4", "до спасброска воли")
REACH = ("по всем", "по фронту", "по ряду", "2 цели", "на себя", "союзник", "дальний")
LIMITS = ("раз за бой", "раз в день", "спасбросок силы", "спасбросок воли, половина")


def tags(random, *more):
    lasting = random.sample(LASTING, random.randint(1, 3))
    return ", ".join(filter(None, [*lasting, *map(random.choice, (DURATIONS, *more))]))


def prepare(random):
    yield from (f"/define {name} ({tags(random)})" for name in NAMES)
    yield "/npc Враг здоровье 15"
    for who in ("Торин", "Мира", "Враг"):
        yield f"/set {who} слоты заклинаний 1"
        yield f"/set {who} заклинания Гром ({tags(random, AT_ONCE, REACH, LIMITS)})"
        yield f"/set {who} руки Клинок (лёгкое, {tags(random)})"
        yield f"/set {who} пояс Настой (зелье, {tags(random)})"
    yield f"/{random.choice(['battle', 'field'])} 2 Враг"


def move(random, game):
    me = random.choice([*system.awaited(game), game.battle.fighters[0].id])
    other = random.choice(game.battle.fighters).id
    me, other = game.character(me).name, game.character(other).name
    return random.choice(
        [
            *[f"/attack {other} за {me}", f"/cast Гром в {other} за {me}"] * 2,
            *[f"/cast Гром за {me}", f"/drink настой за {me}", "/auto", "/next"],
            *[f"/effect {other} Чары ({tags(random)})", f"/effect {other} снять всё"],
            f"/effect все {random.choice(NAMES)}",
        ]
    )


def assert_sound(game):
    assert all(0 <= each.health <= each.max_health for each in game.characters)
    if game.battle:
        assert all(game.character(each.id).alive for each in game.battle.standing())
        assert game.battle.stalled or system.awaited(game)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_battle_ends_or_waits_and_every_step_can_be_undone(seed):
    random, chat = Random(seed), Chat(seed=seed)
    chat.play(PARTY + "\n".join(f"Мастер: {line}" for line in prepare(random)))
    states = [chat.record.game]
    assert states[0].battle
    for _ in range(STEPS):
        if not states[-1].battle:
            break
        chat.play(f"Мастер: {move(random, states[-1])}")
        assert_sound(game := chat.record.game)
        if game != states[-1]:
            states.append(game)
    for before in reversed(states[:-1]):
        chat.play("Мастер: /undo")
        assert chat.record.game.evolve(issued=before.issued) == before


@pytest.mark.parametrize("seed", SEEDS)
def test_automatic_play_comes_to_rest(seed):
    random, chat = Random(seed), Chat(seed=seed)
    chat.play(f"{PARTY}Мастер: /settings авто да\nАня: /away\nБоря: /away")
    chat.play("\n".join(f"Мастер: {line}" for line in prepare(random)))
    for name in NAMES:
        chat.play(f"Мастер: /effect все {name}\nМастер: /next")
        assert_sound(chat.record.game)
