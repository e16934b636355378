"""Making a hero step by step, and the picks of a new level."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations

from rules import growth
from rules.effects import powers
from rules.model import actions as do
from rules.model.campaign import Campaign
from rules.model.character import Ability, Character, Pick, Place, Talent
from rules.model.ruleset import Ruleset
from rules.russian.text import fold
from tgbot import actions as ask
from tgbot.campaign import menus
from tgbot.campaign.person import Person
from tgbot.messages.controls import Control, Hole, Reads
from tgbot.messages.reply import Reply
from tgbot.views import buttons, words

SPELL_EXAMPLE = "Огненный шар (1д6, дальний, магия)"
_NAMES = (
    *("Агнета", "Бажен", "Велена", "Гордей", "Дарьяна", "Ефрем", "Ждана", "Зоран", "Ильда"),
    *("Корвин", "Лисава", "Марко", "Нежана", "Остап", "Пелагея", "Радим", "Сигрид", "Тихон"),
    *("Ульяна", "Фалько", "Хельга", "Цветан", "Эйрик", "Юстина", "Ярополк"),
)
_TALENTS = {
    Talent.ATTACK: "Атака +1",
    Talent.SPELL_SLOT: "Заклинание",
    Talent.SPECIALISATION: "Специализация",
}


def names(reply: Reply, asker: Person, game: Campaign) -> None:
    """A message has buttons or opens a reply, never both, so one's own name is a tap away."""

    def own(question: str) -> Control:
        hole = Hole("name", Reads.NEW_HERO, question=f"как зовут героя? {question}")
        return Control("✏️ Своё имя", menus.HeroBonuses(""), (hole,), user=asker.id)

    taken = {fold(character.name) for character in game.characters}
    free = [name for name in _NAMES if fold(name) not in taken]
    offered = sorted(free, key=lambda name: hash((name, asker.id, len(taken))))[:3]
    buttons.prompt(reply, asker, own("Выберите имя или пришлите своё в ответ на это сообщение."))
    reply.offer((Control(f"🎲 {n}", menus.HeroBonuses(n), user=asker.id) for n in offered), 3)
    reply.offer([own("Ответьте на это сообщение.")])


def bonuses(reply: Reply, name: str, asker: Person, ruleset: Ruleset) -> None:
    reply.say(f"{name}: выберите бонусы. Их прибавляют к броскам опасности.")
    for dealt in dict.fromkeys(permutations(ruleset.character.abilities)):
        pairs = zip(words.ABILITIES.values(), map(words.signed, dealt), strict=True)
        label, create = ", ".join(map(" ".join, pairs)), do.CreateHero(name, dealt, asker.id)
        reply.offer([Control(label, create, user=asker.id, group="new")])


def kits(reply: Reply, by: str, ruleset: Ruleset) -> None:
    for name, kit in ruleset.kits.items():
        reply.say(f"{name}: {words.things(kit.hands + kit.worn + kit.belt + kit.backpack)}")
    reply.offer(Control(f"🎒 {name}", do.Equip(by, name), group="kit") for name in ruleset.kits)


def picks(reply: Reply, hero: Character, ruleset: Ruleset) -> None:
    if not hero.picks:
        reply.say(f"{hero.name}: улучшений пока нет. Они приходят с уровнями: /rules опыт")
        return
    reply.say(f"{hero.name}, выберите:")
    _offer_picks(reply, hero, ruleset)


def picks_awaited(reply: Reply, heroes: Sequence[Character], ruleset: Ruleset) -> None:
    reply.say(f"{words.names(heroes)}: выберите улучшение кнопкой или позже, через /levelup.")
    if len(heroes) <= 2:
        for hero in heroes:
            _offer_picks(reply, hero, ruleset, f"{hero.name}: " if heroes[1:] else "")
        return
    # One set for a whole party: each player taps once, for their own hero.
    shared = (pick("", c) for c in dict.fromkeys(c for h in heroes for c in _open(h, ruleset)))
    own = (replace(c, holes=buttons.OWN_HERO + c.holes, group="pick", each=True) for c in shared)
    reply.offer(own, per_row=3)


def _offer_picks(reply: Reply, hero: Character, ruleset: Ruleset, prefix: str = "") -> None:
    controls, seen = (pick(hero.id, c) for c in _open(hero, ruleset)), buttons.paths(hero, "picks")
    named = (replace(each, label=prefix + each.label, seen=seen) for each in controls)
    reply.offer(named, per_row=2 if prefix else 3)


def _open(hero: Character, ruleset: Ruleset) -> list[Ability | Talent]:
    below_cap = [a for a in Ability if not growth.at_cap(hero, a, ruleset)]
    abilities = below_cap if Pick.ABILITY in hero.picks else []
    return [*abilities, *(_TALENTS if Pick.TALENT in hero.picks else ())]


def pick(by: str, choice: Ability | Talent) -> Control:
    if isinstance(choice, Ability):
        return Control(f"{words.ABILITIES[choice]} +1", do.Choose(by, choice))
    question = "в чём герой особенно хорош? Ответьте на это сообщение, например: Скрытность"
    holes = (Hole("text", question=question),) if choice is Talent.SPECIALISATION else ()
    return Control(_TALENTS[choice], do.Choose(by, choice), holes)


def learn(hero: Character, label: str = "✨ Выучить") -> Control:
    question = f"какое заклинание? Ответьте на это сообщение, например: {SPELL_EXAMPLE}"
    return Control(label, do.Learn(hero.id, ""), (Hole("spells", question=question),))


def next_steps(reply: Reply, hero: Character, ruleset: Ruleset) -> None:
    """Whatever is left of making this hero ready."""
    steps = []
    if hero.picks:
        steps.append("улучшение")
        _offer_picks(reply, hero, ruleset)
    if growth.awaits_kit(hero) and ruleset.kits:
        steps.append("набор снаряжения, если он нужен")
        seen = buttons.paths(hero, *Place)
        reply.offer(Control(f"🎒 {kit}", do.Equip(hero.id, kit), seen=seen) for kit in ruleset.kits)
    if steps:
        reply.say(f"Выберите {' и '.join(steps)}.")
    if powers.empty_slots(hero):
        reply.offer([learn(hero, "✨ Выучить заклинание")])
    if not hero.picks and not hero.xp:
        reply.offer([Control("📜 Лист", ask.ShowCharacter(hero.id)), buttons.NEW_BATTLE])
