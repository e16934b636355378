"""A character's card, inventory and line in a list."""

from rules.adventure import powers
from rules.combat.battlefield import stats
from rules.model import gear
from rules.model.character import Ability, Character, Place, Role
from rules.model.ruleset import Ruleset
from rules.model.tags import Defence
from rules.russian.text import split_list
from tgbot.campaign.seen import Seen, Veiled
from tgbot.messages.text import Person
from tgbot.views import words
from tgbot.views.words import field_name, signed

_QUARTERS = ("смерть", "при смерти", "серьёзные раны", "лёгкие раны", "без ран")


def health(character: Character) -> str:
    if isinstance(character, Veiled):
        return _QUARTERS[character.health]
    return f"{character.health}/{character.max_health}"


def player_of(character: Character, seen: Seen) -> Person:
    """The GM plays NPCs, and heroes whom nobody has claimed."""
    user = seen.gms[0] if character.is_npc or not character.owner else character.owner
    return Person(id=user, name=seen.people.get(user, "мастер"))


def party_line(hero: Character, seen: Seen, ruleset: Ruleset) -> str:
    title = f"{hero.name} ({seen.player_name(hero) or 'без игрока'})"
    if not hero.alive:
        return f"💀 {title}"
    if hero.role is Role.RETIRED:
        return f"🏡 {title}: на покое"
    facts = [
        f"❤️ {health(hero)}",
        f"🛡 {gear.armor(hero, ruleset)}",
        f"ур. {hero.level}",
        f"опыт {hero.xp}",
        *(["в запасе"] if hero.benched else []),
    ]
    return f"{title}: {' · '.join(facts)}"


def card(character: Character, seen: Seen, ruleset: Ruleset) -> list[str]:
    if isinstance(character, Veiled):
        return [f"{character.name}: {health(character)}. Числа НПС скрыты."]
    lines = [
        _title(character, seen, ruleset),
        f"❤️ {health(character)} · 🛡 броня {gear.armor(character, ruleset)}"
        f" · ⚔️ атака {signed(character.attack)}",
        " · ".join(f"{words.ABILITIES[a]} {signed(character.bonus(a))}" for a in Ability),
    ]
    texts = {
        "hands": words.things(character.hands),
        "worn": words.things(character.worn),
        "specialisations": character.specialisations,
        "spells": _spells(character),
        "techniques": character.techniques,
        "notes": character.notes,
    }
    lines += [f"{field_name(field)}: {text}" for field, text in texts.items() if text]
    if not character.dinner:
        lines.append("Сегодня без ужина.")
    return [*lines, "", _field_stats(character, ruleset)]


def inventory(character: Character, ruleset: Ruleset) -> list[str]:
    lines = [f"🎒 {character.name}"]
    for place in Place:
        items, room = character.items(place), gear.capacity(place, ruleset)
        filled = "" if room is None else f" ({gear.load(items, place, ruleset)}/{room})"
        lines.append(f"{field_name(place)}{filled}: {words.things(items) or '—'}")
    return [*lines, f"Монеты: {character.coins}"]


def _title(character: Character, seen: Seen, ruleset: Ruleset) -> str:
    if character.is_npc:
        return f"📜 {character.name}, НПС"
    growth, player = ruleset.growth, seen.player_name(character)
    goal = f" из {growth.xp_for(character.level + 1)}" if character.level < growth.top_level else ""
    name = f"{character.name} ({player})" if player else character.name
    icon = "📜" if character.alive else "💀"
    return f"{icon} {name}: уровень {character.level}, опыт {character.xp}{goal}"


def _spells(character: Character) -> str:
    listed = [
        f"{text} — потрачено" if powers.is_spent(character, spell) else text
        for text, spell in zip(split_list(character.spells), powers.spells(character), strict=True)
    ]
    if empty := powers.empty_slots(character):
        listed.append(words.plural(empty, "пустой слот", "пустых слота", "пустых слотов"))
    return ", ".join(listed)


def _field_stats(character: Character, ruleset: Ruleset) -> str:
    damage = stats.damage(character, gear.weapon(character, ruleset), ruleset)
    facts = [
        f"скорость {stats.speed(character, ruleset)}",
        f"меткость {stats.accuracy(character, ruleset)}",
        *([f"урон {words.amount(damage)}"] if damage else []),
        *(f"{words.DEFENCES[d]} {stats.defence(character, d, ruleset)}" for d in Defence),
        *(["без крови"] if character.bloodless else []),
    ]
    return f"На поле боя: {', '.join(facts)}"
