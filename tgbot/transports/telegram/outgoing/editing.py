"""Putting the answer to a tap into the message that the button was on."""

from collections.abc import Collection

from tgbot.messages.envelopes import Key, Keyboard, Outgoing
from tgbot.messages.field_picture import FieldPicture
from tgbot.messages.text import compose, plain
from tgbot.store.sent import Shown
from tgbot.transports.telegram.outgoing.splitting import CAPTION_LIMIT, TEXT_LIMIT


def edited(shown: Shown, answer: Outgoing, working: Collection[Key]) -> Outgoing | None:
    """What the message becomes, or None if the answer has to be a new one."""
    if not _may_edit(shown, answer):
        return None
    spans = compose([[*shown.results, "\n\n" if shown.results else "", *answer.spans]])
    if (length := len(plain(spans))) > (CAPTION_LIMIT if shown.photo else TEXT_LIMIT):
        return None
    keyboard, earlier = answer.keyboard, len(plain(shown.results))
    if answer.tap and answer.tap.manner == "append":
        labels = {key.label for row in keyboard for key in row}
        keyboard += only(shown.keyboard, [key for key in working if key.label not in labels])
    return answer.evolve(
        spans=spans,
        keyboard=keyboard,
        lasting=length - len(answer.text) + answer.lasting if answer.lasting else earlier,
        entries=shown.entries + answer.entries,
        cause=shown.cause,
    )


def only(keyboard: Keyboard, keys: Collection[Key]) -> Keyboard:
    rows = (tuple(key for key in row if key in keys) for row in keyboard)
    return tuple(filter(None, rows))


def _may_edit(shown: Shown, answer: Outgoing) -> bool:
    # An edit notifies nobody, and opens no reply.
    if not answer.tap or not shown.keyboard or answer.asks or any(s.user for s in answer.spans):
        return False
    if answer.attachment and not (shown.photo and isinstance(answer.attachment, FieldPicture)):
        return False
    if answer.tap.manner == "browse":
        return bool(answer.keyboard) and shown.asker == answer.asker and not shown.results
    return answer.tap.manner != "apart"
