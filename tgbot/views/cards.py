"""A character's card, inventory and line in a list."""

from rules.battle.battlefield import stats
from rules.effects import powers
from rules.model import gear
from rules.model.character import Ability, Character, Place, Role
from rules.model.effects.stats import armor, stat
from rules.model.ruleset import Ruleset
from rules.model.tags import Defence, Stat
from rules.russian.text import split_list
from tgbot.campaign.seen import Seen, Veiled
from tgbot.views import words
from tgbot.views.effects import conditions
from tgbot.views.words import field_name

_QUARTERS = ("смерть", "при смерти", "серьёзные раны", "лёгкие раны", "без ран")


def health(character: Character) -> str:
    if isinstance(character, Veiled):
        return _QUARTERS[character.health]
    return f"{character.health}/{character.max_health}"


def health_told(character: Character) -> str:
    """As a part of a sentence: «здоровье 3/8», or «лёгкие раны»."""
    return health(character) if isinstance(character, Veiled) else f"здоровье {health(character)}"


def party_line(hero: Character, seen: Seen, ruleset: Ruleset) -> str:
    title = f"{hero.name} ({seen.player_name(hero) or 'без игрока'})"
    if not hero.alive:
        return f"💀 {title}"
    if hero.role is Role.RETIRED:
        return f"🏡 {title}: на покое"
    facts = [
        f"❤️ {health(hero)}",
        f"🛡 {armor(hero, ruleset)}",
        f"ур. {hero.level}",
        f"опыт {hero.xp}",
        *(["в запасе"] if hero.benched else []),
        *conditions.brief(hero),
    ]
    return f"{title}: {' · '.join(facts)}"


def card(character: Character, seen: Seen, ruleset: Ruleset) -> list[str]:
    borne = conditions.in_full(character, ruleset)
    if isinstance(character, Veiled):
        return [f"{character.name}: {health(character)}. Числа НПС скрыты.", *borne]

    def figure(which: Stat) -> str:
        found = stat(character, which, ruleset, gear.weapon(character, ruleset))
        return f"{words.STATS[which]} {words.stat(found, sign=which is not Stat.ARMOR)}"

    lines = [
        _title(character, seen, ruleset),
        f"❤️ {health(character)} · 🛡 {figure(Stat.ARMOR)} · ⚔️ {figure(Stat.ATTACK)}",
        " · ".join(figure(Stat(ability)) for ability in Ability),
        *borne,
    ]
    texts = {
        "hands": words.things(character.hands),
        "worn": words.things(character.worn),
        # An NPC's card has no button for its things.
        "belt": words.things(character.belt) if character.is_npc else "",
        "backpack": words.things(character.backpack) if character.is_npc else "",
        "coins": character.coin_dice or (str(character.coins) if character.named else ""),
        "specialisations": character.specialisations,
        "spells": _powers(character, ruleset, spells=True),
        "techniques": _powers(character, ruleset, spells=False),
        "notes": character.notes,
        "secret_notes": character.secret_notes,
    }
    lines += [f"{field_name(field)}: {text}" for field, text in texts.items() if text]
    if not character.dinner:
        lines.append("Сегодня без ужина.")
    if shows_field_stats(character, seen):
        lines += ["", _field_stats(character, ruleset)]
    return lines


def shows_field_stats(character: Character, seen: Seen) -> bool:
    """A built-in creature comes with its own, which says nothing of the group."""
    game = seen.game
    own = (each for each in (*game.creatures, *game.named) if each.id == character.id)
    return seen.calendar.field_used or any(each.has_field_stats for each in (*game.roster, *own))


def inventory(character: Character, ruleset: Ruleset) -> list[str]:
    lines = [f"🎒 {character.name}"]
    for place in Place:
        items, room = character.items(place), gear.capacity(place, ruleset)
        filled = "" if room is None else f" ({gear.load(items, place, ruleset)}/{room})"
        lines.append(f"{field_name(place)}{filled}: {words.things(items) or '—'}")
    return [*lines, f"Монеты: {character.coins}"]


def _title(character: Character, seen: Seen, ruleset: Ruleset) -> str:
    if character.is_npc:
        icon = "🤫" if character.secret else "📜"
        kind = "союзник" if character.ally else "именной НПС" if character.named else "НПС"
        return f"{icon} {character.name}, {kind}"
    growth, player = ruleset.growth, seen.player_name(character)
    goal = f" из {growth.xp_for(character.level + 1)}" if character.level < growth.top_level else ""
    name = f"{character.name} ({player})" if player else character.name
    icon = "📜" if character.alive else "💀"
    return f"{icon} {name}: уровень {character.level}, опыт {character.xp}{goal}"


def _powers(character: Character, ruleset: Ruleset, spells: bool) -> str:
    written = split_list(character.spells if spells else character.techniques)
    known = (p for p in powers.known(character, ruleset) if p.is_spell == spells and not p.item)
    listed = [
        f"{text} — потрачено" if powers.is_spent(character, power) else text
        for text, power in zip(written, known, strict=True)
    ]
    if spells and (empty := powers.empty_slots(character)):
        listed.append(words.plural(empty, "пустой слот", "пустых слота", "пустых слотов"))
    return ", ".join(listed)


def _field_stats(character: Character, ruleset: Ruleset) -> str:
    weapon = gear.weapon(character, ruleset)
    blow = stats.blow(character, weapon, ruleset)

    def figure(which: Stat) -> str:
        return words.stat(stat(character, which, ruleset, weapon))

    facts = [
        f"скорость {figure(Stat.SPEED)}",
        f"меткость {figure(Stat.ACCURACY)}",
        *([f"урон {words.amount(blow.amount)}{words.among(blow.terms)}"] if blow else []),
        *(f"{words.DEFENCES[d]} {figure(Stat(d))}" for d in Defence),
        *(["без крови"] if character.bloodless else []),
    ]
    return f"На поле боя: {', '.join(facts)}"
