"""How a battle stands: the line or the field, and who is awaited."""

from itertools import groupby

from rules.battle import system
from rules.model.battle import Battle, Battlefield, Fighter, Out, Skirmish
from rules.model.character import Character
from rules.model.definitions import BLEEDING
from rules.model.effects.stats import bearing
from rules.model.ruleset import Ruleset
from rules.russian.text import clip
from tgbot.campaign.person import Person
from tgbot.campaign.seen import Seen, Veiled
from tgbot.messages.field_picture import FieldPicture, Token
from tgbot.messages.text import Line, listed, mention
from tgbot.views import words
from tgbot.views.battle.events import side_names
from tgbot.views.cards import health
from tgbot.views.effects import conditions
from tgbot.views.words import player_of

_LONGEST_STATES = 400
_OUT = {Out.FALLEN: "смерть", Out.FLED: "бегство", Out.SURRENDERED: "плен"}


def whose_turn(seen: Seen) -> Line:
    battle = seen.game.battle
    if battle and not system.awaited(seen.game):
        gm = Person(id=seen.gm_on_call, name=seen.people.get(seen.gm_on_call, "Мастер"))
        return ["⏸ Никто не может действовать. ", mention(gm), ", слово за вами."]
    by_player: dict[Person, list[Character]] = {}
    for character in map(seen.game.character, system.awaited(seen.game)):
        by_player.setdefault(player_of(character, seen), []).append(character)
    who = listed([f"{words.names(own)} (", mention(p), ")"] for p, own in by_player.items())
    if isinstance(battle, Battlefield):
        left = words.plural(battle.actions, "действие", "действия", "действий")
        return ["👉 Ход: ", *who, f", {left}"]
    if battle and battle.question:
        left = health(seen.game.character(battle.question.target))
        hit = f": урон {battle.question.damage} при здоровье {left}. "
        return ["🛡 ", *who, hit, "Принять удар или пожертвовать щитом?"]
    return ["👉 Ход: ", *who]


def line_up(battle: Skirmish, seen: Seen) -> str:
    """Fighters in their order on the line, with the gaps between them."""
    parts, previous = [], None
    standing = sorted(battle.standing(), key=lambda fighter: (fighter.place, fighter.side))
    for place, group in groupby(standing, lambda fighter: fighter.place):
        if previous is not None:
            parts.append(f"‹{place - previous} м›")
        together = (seen.game.character(fighter.id) for fighter in group)
        alike = groupby(together, lambda c: (c.name.rstrip("0123456789"), health(c)))
        parts.append(", ".join(_with_health(list(run)) for _, run in alike))
        previous = place
    return f"📍 {' '.join(parts)}"


def afflicted(battle: Battle, seen: Seen) -> list[str]:
    """Who bears what, if anybody does."""
    alike: dict[str, list[Character]] = {}
    for character in (seen.game.character(fighter.id) for fighter in battle.standing()):
        if borne := ", ".join(conditions.brief(character)):
            alike.setdefault(borne, []).append(character)
    listed = "; ".join(f"{words.names(who)} — {borne}" for borne, who in alike.items())
    return [f"🌀 {clip(listed, _LONGEST_STATES)}"] if alike else []


def _with_health(run: list[Character]) -> str:
    each = "по " if len(run) > 1 and not isinstance(run[0], Veiled) else ""
    return f"{words.names(run)} ({each}{health(run[0])})"


def picture(battle: Battlefield, seen: Seen, ruleset: Ruleset) -> FieldPicture:
    def token(fighter: Fighter) -> Token:
        character = seen.game.character(fighter.id)
        hidden = isinstance(character, Veiled)
        return Token(
            name=character.name,
            side=fighter.side,
            slot=fighter.place,
            front=battle.is_front(fighter),
            health=None if hidden else character.health,
            max_health=None if hidden else character.max_health,
            condition=health(character),
            fraction=character.health / character.max_health,
            bleeding=character.conditions.count(BLEEDING),
            conditions=len(set(character.conditions) - {BLEEDING}),
            defending=fighter.guard > 0,
            skipping=bool(fighter.skips or fighter.search or bearing(character, ruleset).skips),
            active=fighter.id == battle.current.id and not battle.stalled,
        )

    return FieldPicture(
        round=battle.round,
        actions_left=battle.actions,
        sides=side_names(seen.game.sides),
        tokens=tuple(map(token, battle.standing())),
    )


def roster_rows(seen: Seen) -> list[list[str]]:
    """For the sheet: each fighter's name, health, and side, place and states."""
    if not (battle := seen.game.battle):
        return []
    members = [(f.side, seen.game.character(f.id)) for f in battle.fighters]
    heroic = [any(not c.is_npc for side, c in members if side == each) for each in (0, 1)]
    sides = [
        ("Герои" if ours else "Противники") if ours != theirs else f"Сторона {number}"
        for number, (ours, theirs) in enumerate((heroic, heroic[::-1]), 1)
    ]
    rows, awaited = [], system.awaited(seen.game)
    for fighter in sorted(battle.fighters, key=lambda f: f.side):
        character = seen.game.character(fighter.id)
        place = f"{fighter.place} м" if isinstance(battle, Skirmish) else f"слот {fighter.place}"
        states = {
            f"ходит (раунд {battle.round})": fighter.id in awaited,
            "фронт": isinstance(battle, Battlefield) and battle.is_front(fighter),
            "вожак": fighter.leader,
            **dict.fromkeys(conditions.brief(character), True),
            "глухая оборона": fighter.guard,
            "теряет ход": fighter.skips,
            "роется в рюкзаке": fighter.search,
        }
        state = _OUT[fighter.out] if fighter.out else ", ".join(s for s in states if states[s])
        standing = f"{sides[fighter.side]}, {place}\n{state}".strip()
        rows.append([character.name, health(character), standing])
    return rows
