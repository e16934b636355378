"""What may run with no knowledge of who asks."""

from rules import notation
from tgbot.chat import posts


def needs_no_author(text: str) -> bool:
    """Help, and a roll that is written out: a saved one belongs to somebody."""
    order = None if "\n" in text else posts.order(text.removeprefix("/"))
    if not order or order.command.name != "roll":
        return bool(order and order.command.name in ("help", "rules"))
    try:
        notation.parse(order.text or "2д6")
    except notation.NotationError:
        return False
    return True
