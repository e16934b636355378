"""Buttons that act for one character, and those of a hero's own sheet."""

from collections.abc import Sequence

from rules import growth
from rules.effects import powers
from rules.model import gear
from rules.model.character import Ability, Character, Pick, Place
from rules.model.items import count_of, stacks
from rules.model.ruleset import Ruleset
from rules.model.tags import ItemKind
from rules.russian.text import bare_name, clip
from tgbot.messages.controls import Control, Hole, Reads, Say
from tgbot.messages.reply import Reply
from tgbot.views import words

# Stands in a button's line for an item or a power, whose own name might read as anything.
THING = "§"
MOST_IN_A_LIST = 24
BATTLE = ("battle",)  # seen by a control that lasts until anything in the battle changes
# The action is for whoever taps.
OWN_HERO, OWN_FIGHTER = (Hole("by", Reads.HERO),), (Hole("by", Reads.FIGHTER),)

NEW_HERO = Control("✨ Создать героя", Say("new"))
NEW_BATTLE = Control("⚔️ Начать бой (мастер)", Say("battle"))
HELP = Control("❓ Команды", Say("help"))


def act(
    label: str,
    line: str,
    actor: Character | None,
    thing: str | None = None,
    watches: tuple[str, ...] = (),
    group: str = "",
) -> Control:
    """With no actor, the button acts for whoever presses it."""
    return Control(
        clip(label, 48),
        Say(
            f"{line} за #{actor.id}" if actor else line,
            ((THING, thing),) if thing is not None else (),
        ),
        seen=watches,
        group=group,
    )


def offer_list(reply: Reply, controls: Sequence[Control], per_row: int = 2) -> None:
    """As many as suit a phone, and a word on the rest."""
    reply.offer(controls[:MOST_IN_A_LIST], per_row)
    if len(controls) > MOST_IN_A_LIST:
        reply.say(f"На кнопках {MOST_IN_A_LIST} из {len(controls)}: остальное назовите в команде.")


def paths(character: Character, *fields: str) -> tuple[str, ...]:
    return tuple(f"characters/{character.id}/{field}" for field in fields)


def awards(ruleset: Ruleset) -> list[Control]:
    amounts = range(1, min(ruleset.growth.max_award, 8) + 1)
    return [Control(f"⭐ Опыт +{n}", Say(f"xp {n}"), group="xp") for n in amounts]


def _pick_lines(hero: Character, ruleset: Ruleset) -> dict[str, str]:
    choices: dict[str, str] = {}
    if Pick.ABILITY in hero.picks:
        below_cap = (a for a in Ability if not growth.at_cap(hero, a, ruleset))
        choices |= {f"{words.ABILITIES[a]} +1": words.ABILITIES[a] for a in below_cap}
    if Pick.TALENT in hero.picks:
        choices |= {"Атака +1": "атака", "Заклинание": "слот", "Специализация": "специализация"}
    return {label: f"levelup {choice}" for label, choice in choices.items()}


def offer_picks(reply: Reply, hero: Character, ruleset: Ruleset, named: bool = False) -> None:
    prefix, watches = f"{hero.name}: " if named else "", paths(hero, "picks")
    lines = _pick_lines(hero, ruleset).items()
    options = (act(prefix + label, line, hero, watches=watches) for label, line in lines)
    reply.offer(options, per_row=2 if named else 3)


def offer_shared_picks(reply: Reply, heroes: list[Character], ruleset: Ruleset) -> None:
    """One set for a whole party: each player taps once, for their own hero."""
    lines = {label: line for hero in heroes for label, line in _pick_lines(hero, ruleset).items()}
    options = (Control(k, Say(line), group="pick", each=True) for k, line in lines.items())
    reply.offer(options, per_row=3)


def offer_next_steps(reply: Reply, hero: Character, ruleset: Ruleset) -> None:
    """Whatever is left of making this hero ready."""
    bare = not hero.belongings and not hero.xp and bool(ruleset.kits)
    steps = []
    if hero.picks:
        steps.append("улучшение")
        offer_picks(reply, hero, ruleset)
    if bare:
        steps.append("набор снаряжения, если он нужен")
        watches = paths(hero, *Place)
        reply.offer(act(f"🎒 {kit}", "kit §", hero, kit, watches) for kit in ruleset.kits)
    if steps:
        reply.say(f"Выберите {' и '.join(steps)}.")
    if powers.empty_slots(hero):
        reply.offer([act("✨ Выучить заклинание", "learn", hero)])
    if not hero.picks and not hero.xp:
        reply.offer([act("📜 Лист", "me", hero), NEW_BATTLE])


def offer_card(reply: Reply, hero: Character, ruleset: Ruleset) -> None:
    if not hero.alive:
        reply.offer([NEW_HERO])
        return
    abilities = words.ABILITIES.values()
    reply.offer((act(f"🎲 {name}", f"check {name}", hero) for name in abilities), per_row=3)
    extras = {
        act("🎒 Вещи", "inv", hero): True,
        act("⭐ Улучшение", "levelup", hero): hero.picks,
        act("✨ Заклинание", "cast", hero): any(
            map(powers.works_off_field, powers.known(hero, ruleset))
        ),
        act("✨ Выучить", "learn", hero): powers.empty_slots(hero),
        act("💊 Лекарство", "medicine", hero): hero.health < hero.max_health
        and gear.of_kind(hero.belongings, ItemKind.MEDICINE, ruleset),
    }
    reply.offer(button for button, wanted in extras.items() if wanted)


def for_items(items: tuple[str, ...], line: str, owner: Character | None) -> list[Control]:
    listed = stacks(items)[:MOST_IN_A_LIST]
    watches = paths(owner, *Place) if owner else ("ground",)
    return [act(bare_name(item), line, owner, item, watches) for item, _ in listed]


def for_item(owner: Character, item: str, ruleset: Ruleset) -> list[Control]:
    """Everything that can be done with one thing."""
    total = count_of(owner.belongings, item)
    lines = {
        words.INTO[place].capitalize(): f"put § {words.INTO[place]}"
        for place in Place
        if count_of(owner.items(place), item) < total
    }
    if gear.traits(item, ruleset).kind in (ItemKind.POTION, ItemKind.MEDICINE):
        lines["Выпить"] = "drink §"
    if gear.power_of(item, ruleset):
        lines["Применить"] = "cast §"
    lines |= {"Отдать…": "give §", "Истратить": "spend §", "Выбросить": "drop §"}
    return [act(label, line, owner, item, paths(owner, *Place)) for label, line in lines.items()]
