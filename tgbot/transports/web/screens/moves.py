"""What a fighter might do, each with its odds or with the reason why not."""

from dataclasses import replace

from rules.battle import casting
from rules.effects import powers
from rules.model import gear
from rules.model.actions import (
    FISTS,
    AbandonSearch,
    AnswerShield,
    Attack,
    Cast,
    Defend,
    Drink,
    EndTurn,
    Fetch,
    Flee,
    Move,
    Step,
)
from rules.model.battle import Battlefield, Skirmish
from rules.model.character import Character
from rules.model.gear import Weapon
from rules.model.refusal import Refusal
from rules.model.tags import WEAPONS, ItemKind, Power
from rules.russian.text import bare_name
from rules.things import inventory
from tgbot import actions as ask
from tgbot.campaign import reports as rp
from tgbot.campaign.seen import Veiled
from tgbot.messages.controls import Control
from tgbot.transports.web.look import Look, group, line
from tgbot.transports.web.parts import Deed, Group
from tgbot.views import words
from tgbot.views.buttons import MOST_IN_A_LIST
from tgbot.views.effects import tags
from tgbot.views.forecasts import chance_of


def in_battle(text: str, me: Character | None = None, thing: str | None = None) -> Control:
    """A command that lasts until anything in the battle changes."""
    return line(text, me, thing, "battle")


def against(look: Look, me: Character, target: Character) -> list[Deed]:
    """Everything that is done at another fighter, or at oneself."""
    mine, theirs = look.game.fighter(me.id), look.game.fighter(target.id)
    if not mine or not theirs:
        return []
    hostile = mine.side != theirs.side
    deeds = _strikes(look, me, target) if hostile else []
    for power in dict.fromkeys(powers.known(me, look.ruleset)):
        if power.traits.targets > 1 and not power.traits.area:
            several = look.to(who=me.id, panel=f"power:{power.name}")
            deeds += [Deed(power.name, go=several)] * suits(look, me, power, target)
        elif suits(look, me, power, target):
            deeds += casts(look, me, power, target, power.name)
        elif casting.picks_its_targets(power) and (
            me is target or (hostile and not power.friendly)
        ):
            command, note = in_battle("cast §", me, power.name), tags.of_power(power)
            deeds += look.offer(power.name, command, Cast(me.id, power.name), note)
    if isinstance(look.game.battle, Skirmish) and me.id != target.id:
        deeds += look.offer(
            "Подойти", in_battle(f"move к #{target.id}", me), Move(me.id, target.id)
        )
    return weighed(look, deeds, target)


def suits(look: Look, me: Character, power: Power, target: Character) -> bool:
    """Whether it is worth offering: nobody looks for a button that heals the enemy."""
    if casting.picks_its_targets(power):
        return False
    mine, theirs = look.game.fighter(me.id), look.game.fighter(target.id)
    foe = mine.side != theirs.side if mine and theirs else None
    if casting.is_hostile(power):
        return foe is not False and target.id != me.id
    return not (power.friendly and foe)


def casts(look: Look, me: Character, power: Power, target: Character, label: str) -> list[Deed]:
    command = in_battle(f"cast § в #{target.id}", me, power.name)
    return look.offer(label, command, Cast(me.id, power.name, target.id))


def _strikes(look: Look, me: Character, target: Character) -> list[Deed]:
    def strike(label: str, text: str, attack: Attack, item: str | None = None) -> list[Deed]:
        return look.offer(label, in_battle(text, me, item), attack)

    def named(weapon: Weapon) -> str:
        return bare_name(weapon.item) if weapon.item else "без оружия"

    held, plain = gear.weapon(me, look.ruleset), Attack(me.id, target.id)
    at = f"#{target.id}"
    deeds = strike(f"Атака: {named(held)}", f"attack {at}", plain)
    for deed in deeds:
        deed.tone = "primary"
    if isinstance(look.game.battle, Battlefield):
        deeds += strike("Прицельный удар", f"aim {at}", replace(plain, aimed=True))
    else:
        edge, back = replace(plain, advantage=True), replace(plain, then=Move(me.id, away=True))
        deeds += strike("С преимуществом", f"attack {at} преимущество", edge)
        deeds += strike("Удар и отход", f"attack {at}, затем назад", back)
    for item in _at_hand(look, me, *WEAPONS):
        if (weapon := gear.as_weapon(item, look.ruleset)) and weapon != held:
            other = replace(plain, weapon=item)
            deeds += strike(f"Атака: {named(weapon)}", f"attack {at} §", other, item)
    if held.item:
        bare = replace(plain, weapon=FISTS)
        deeds += strike("Атака: без оружия", f"attack {at} кулаком", bare)
    return deeds


def _at_hand(look: Look, me: Character, *kinds: ItemKind) -> list[str]:
    handy = dict.fromkeys(inventory.at_hand(look.game, me, look.ruleset))
    return [item for item in handy if gear.traits(item, look.ruleset).kind in kinds]


def weighed(look: Look, deeds: list[Deed], among: Character | None = None) -> list[Deed]:
    """With their odds. Those of a power that strikes an area are for one target `among` them."""
    for deed in deeds:
        action = deed.action
        if isinstance(action, Cast) and among and not action.target:
            action = replace(action, target=among.id)
        if isinstance(action, Attack | Cast) and (found := odds(look, action)):
            deed.figure = found[0]
            deed.note = ". ".join(filter(None, [deed.note, found[1]]))
    return deeds


def odds(look: Look, action: Attack | Cast) -> tuple[str, str] | None:
    """As /odds would give them: the chance to hit, and what a hit comes to."""
    if isinstance(action, Cast) and (
        action.target in (None, action.by)
        or casting.power_of(look.game, action, look.ruleset).friendly
    ):
        return None
    try:
        facts = look.ask(ask.WeighAttack(action))
    except Refusal:
        return None
    return next((_worded(fact) for fact in facts if isinstance(fact, rp.AttackChances)), None)


def _worded(fact: rp.AttackChances) -> tuple[str, str]:
    hit, found = chance_of(fact.odds.hit, fact.who, fact.target), fact.odds
    if isinstance(fact.target, Veiled) or isinstance(fact.who, Veiled):
        return "", hit.capitalize()
    parts = [f"Урон в среднем {words.decimal(found.mean_damage)}"] * bool(found.mean_damage)
    return hit, " · ".join(parts + [f"убьёт: {words.percent(found.kill)}"] * bool(found.kill))


def step(look: Look, me: Character, slot: int) -> list[Deed]:
    command = in_battle(f"move {slot}", me)
    return look.offer(f"Шагнуть сюда: {me.name}", command, Step(me.id, slot), tone="primary")


def shield_answers(look: Look, me: Character) -> list[Deed]:
    return [
        *look.offer("Принять удар", in_battle("shield нет", me), AnswerShield(me.id, False)),
        *look.offer("Пожертвовать щитом", in_battle("shield да", me), AnswerShield(me.id, True)),
    ]


def usual(look: Look, me: Character) -> list[Deed]:
    """Those with no target that are taken most often."""
    if isinstance(look.game.battle, Battlefield):
        deeds = look.offer("Оборона", in_battle("defend", me), Defend(me.id))
    else:
        deeds = look.offer("Назад", in_battle("move назад", me), Move(me.id, away=True))
    return deeds + look.offer("Конец хода", in_battle("end", me), EndTurn(me.id))


def own(look: Look, me: Character, title: str) -> list[Group]:
    """All that is done with no target."""
    deeds, searches = usual(look, me), []
    if isinstance(look.game.battle, Skirmish):
        half = (look.ruleset.skirmish.move + 1) // 2
        for label, away in ((f"Вперёд на {half} м", False), (f"Назад на {half} м", True)):
            deeds += look.offer(
                label, in_battle(f"move {label}", me), Move(me.id, None, away, half)
            )
    for item in _at_hand(look, me, ItemKind.POTION, ItemKind.MEDICINE):
        label = f"Выпить: {bare_name(item)}"
        deeds += look.offer(label, in_battle("drink §", me, item), Drink(me.id, item))
    command = in_battle("fetch отмена", me)
    deeds += look.offer("Бросить поиски", command, AbandonSearch(me.id), greyed=False)
    if not look.seat.is_gm:  # whose /flee takes anybody out at any time
        deeds += look.offer("Бежать из боя", in_battle("flee", me), Flee(me.id), tone="bad")
    for item in list(dict.fromkeys(inventory.packed(me, look.ruleset)))[:MOST_IN_A_LIST]:
        searches += look.offer(bare_name(item), in_battle("fetch §", me, item), Fetch(me.id, item))
    return group(title, deeds) + group("Искать в рюкзаке", searches, compact=True)
