"""How a battle stands: the line or the field, and who is awaited."""

from itertools import groupby

from rules.combat import fighters, system
from rules.combat.battlefield import slots
from rules.model.battle import Battlefield, Fighter, Out, Skirmish
from rules.model.character import Character
from rules.model.draft import Draft
from tgbot.campaign.record import Record
from tgbot.messages.envelopes import Person
from tgbot.messages.field_picture import FieldPicture, Token
from tgbot.views import words
from tgbot.views.battles import side_names
from tgbot.views.characters import health, rough_health

_OUT = {Out.FALLEN: "смерть", Out.FLED: "бегство", Out.SURRENDERED: "плен"}


def player_of(character: Character, record: Record) -> Person:
    """The GM plays NPCs, and heroes whom nobody has claimed."""
    user = record.gms[0] if character.is_npc or not character.owner else character.owner
    return Person(id=user, name=record.people.get(user, "мастер"))


def whose_turn(record: Record) -> tuple[str, list[Person]]:
    battle = record.game.battle
    by_player: dict[Person, list[Character]] = {}
    for character in map(record.game.character, system.awaited(record.game)):
        by_player.setdefault(player_of(character, record), []).append(character)
    who = ", ".join(f"{words.names(own)} ({player.name})" for player, own in by_player.items())
    if isinstance(battle, Battlefield):
        line = f"👉 Ход: {who}, {words.plural(battle.actions, 'действие', 'действия', 'действий')}"
    elif battle and battle.question:
        left = health(record.game.character(battle.question.target), record)
        line = f"🛡 {who}: урон {battle.question.damage} при здоровье {left}. "
        line += "Принять удар или пожертвовать щитом?"
    else:
        line = f"👉 Ход: {who}"
    return line, list(by_player)


def line_up(battle: Skirmish, record: Record) -> str:
    """Fighters in their order on the line, with the gaps between them."""
    parts, previous = [], None
    standing = sorted(battle.standing(), key=lambda fighter: (fighter.place, fighter.side))
    for place, group in groupby(standing, lambda fighter: fighter.place):
        if previous is not None:
            parts.append(f"‹{place - previous} м›")
        together = (record.game.character(fighter.id) for fighter in group)
        alike = groupby(together, lambda c: (c.name.rstrip("0123456789"), health(c, record)))
        parts.append(", ".join(_with_health(list(run), shown) for (_, shown), run in alike))
        previous = place
    return f"📍 {' '.join(parts)}"


def _with_health(run: list[Character], shown: str) -> str:
    return f"{words.names(run)} ({'по ' * (len(run) > 1 and shown[0].isdigit())}{shown})"


def picture(battle: Battlefield, record: Record) -> FieldPicture:
    def token(fighter: Fighter) -> Token:
        character = record.game.character(fighter.id)
        hidden, (condition, rough) = record.hides(character), rough_health(character)
        return Token(
            name=character.name,
            side=fighter.side,
            slot=fighter.place,
            front=slots.is_front(battle, fighter),
            health=None if hidden else character.health,
            max_health=None if hidden else character.max_health,
            condition=condition,
            fraction=rough if hidden else character.health / character.max_health,
            bleeding=fighter.bleeding,
            defending=fighter.guard > 0,
            skipping=fighter.skips or fighter.search is not None,
            active=fighter.id == battle.current.id,
        )

    return FieldPicture(
        round=battle.round,
        actions_left=battle.actions,
        sides=side_names(fighters.sides_of(Draft(record.game))),
        tokens=tuple(map(token, battle.standing())),
    )


def roster_rows(record: Record) -> list[list[str]]:
    """The battle as rows for the sheet, under their header."""
    rows = [["Боец", "Сторона", "Здоровье", "Место", "Состояние"]]
    if not (battle := record.game.battle):
        return rows
    sides, awaited = side_names(fighters.sides_of(Draft(record.game))), system.awaited(record.game)
    for fighter in battle.fighters:
        character = record.game.character(fighter.id)
        place = f"{fighter.place} м" if isinstance(battle, Skirmish) else f"слот {fighter.place}"
        states = {
            f"ходит (раунд {battle.round})": fighter.id in awaited,
            "фронт": isinstance(battle, Battlefield) and slots.is_front(battle, fighter),
            "вожак": fighter.leader,
            f"кровотечение ×{fighter.bleeding}": fighter.bleeding,
            "глухая оборона": fighter.guard,
            "теряет ход": fighter.skips,
            "роется в рюкзаке": fighter.search,
        }
        state = _OUT[fighter.out] if fighter.out else ", ".join(s for s in states if states[s])
        rows.append([character.name, sides[fighter.side], health(character, record), place, state])
    return rows
