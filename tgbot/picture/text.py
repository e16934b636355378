"""The battlefield for a terminal, laid out as the picture is."""

from itertools import zip_longest

from tgbot.messages.field_picture import LINES, FieldPicture, Token

_NARROWEST = 12


def as_text(picture: FieldPicture) -> str:
    cells = {
        (side, slot): _cell(slot, picture.at(side, slot))
        for side in (0, 1)
        for slot in range(1, 10)
    }
    width = max(_NARROWEST, *(len(line) for cell in cells.values() for line in cell))
    upper, lower = (
        [
            " | ".join(part.ljust(width) for part in parts).rstrip()
            for slots in LINES[side]
            for parts in zip_longest(*(cells[side, slot] for slot in slots), fillvalue="")
        ]
        for side in (1, 0)
    )
    title = f"Раунд {picture.round}"
    if picture.active:
        title += f". Ходит {picture.active.name}, осталось действий: {picture.actions_left}"
    divide = "=" * (3 * width + 6)
    return "\n".join([title, picture.sides[1], *upper, divide, *lower, picture.sides[0]])


def _cell(slot: int, token: Token | None) -> list[str]:
    if not token:
        return [f"{slot} ·"]
    states = (
        (f"{token.health_text}{', фронт' if token.front else ''}", True),
        (f"кровотечение {token.bleeding}", token.bleeding),
        (f"состояний: {token.conditions}", token.conditions),
        ("оборона", token.defending),
        ("пропуск хода", token.skipping),
    )
    name = f"{slot} {'▶ ' if token.active else ''}{token.name}"
    return [name, *(f"  {state}" for state, shown in states if shown)]
