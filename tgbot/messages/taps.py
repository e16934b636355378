"""Whether the answer to a tap goes into the message that the button is on."""

from itertools import chain

from tgbot.messages.controls import Control
from tgbot.messages.envelopes import Tap
from tgbot.messages.reply import Reply


def opens_battle_menu(button: Control, answer: Reply) -> bool:
    offered = chain.from_iterable(answer.rows)
    return button.in_battle and not answer.results and any(each.in_battle for each in offered)


def tap_of(button: Control, message_id: int, answer: Reply) -> Tap:
    """A button that never goes stale may be far up the chat, where nobody would see a result."""
    if button.redraws:
        return Tap(message_id=message_id, manner="replace")
    for_the_moment = button.seen or button.group or button.each or button.user
    if button.apart or (answer.results and not for_the_moment):
        return Tap(message_id=message_id, manner="apart")
    if answer.results:
        return Tap(message_id=message_id, manner="replace" if button.in_battle else "append")
    menu = opens_battle_menu(button, answer)
    return Tap(message_id=message_id, manner="replace" if menu else "browse")
