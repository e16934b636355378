"""What a transport may know of a request before it runs, and with no knowledge of who asks."""

from rules import notation
from tgbot import actions as ask
from tgbot.chat import posts
from tgbot.game.door import Door
from tgbot.messages.envelopes import Incoming
from tgbot.store import buttons


def needs_no_author(text: str) -> bool:
    """Help, and a roll that is written out: a saved one belongs to somebody."""
    typed = None if "\n" in text else posts.command_in(text.removeprefix("/"))
    if not typed or typed.command.name != "roll":
        return bool(typed and typed.command.name in ("help", "rules"))
    try:
        notation.parse(typed.text or "2д6")
    except notation.NotationError:
        return False
    return True


def starts_a_game(door: Door, incoming: Incoming) -> bool:
    return _asks_only(door, incoming, "start", ask.StartGame)


def is_outside_any_game(door: Door, incoming: Incoming) -> bool:
    """A plain roll, help, or the choice of another game."""
    plain = incoming.text.startswith("/") and needs_no_author(incoming.text)
    return plain or _asks_only(door, incoming, "game", ask.ChooseGame)


def _asks_only(door: Door, incoming: Incoming, command: str, action: type[ask.Action]) -> bool:
    if pressed := buttons.find(door.db, incoming.chat_id, incoming.press or ""):
        return [type(each) for each in pressed.button.actions] == [action]
    return [typed.command.name for typed in posts.read(incoming.text).commands] == [command]
