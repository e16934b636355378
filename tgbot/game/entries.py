"""The journal's entry for a change: what the group was told, or else what the GM alone was."""

from dataclasses import replace

from tgbot.campaign import diff
from tgbot.campaign.journal import Entry
from tgbot.campaign.record import Record
from tgbot.campaign.reports import Fact
from tgbot.campaign.seen import Audience
from tgbot.game import audiences, recap
from tgbot.game.audiences import secrets, veil
from tgbot.game.change import NOTABLE, Change
from tgbot.messages.reply import Reply
from tgbot.views import journal
from tgbot.views.reports import word


def entry_of(change: Change, before: Record) -> Entry:
    seat, line, aloud = change.seat, change.line, change.aloud()
    # A GM's words may hold the very numbers that are hidden, and private ones anything.
    public = line
    if seat.is_gm or aloud:
        public = journal.A_BUTTON if change.pressed else journal.without_arguments(line)
    hides = any(veil.told(fact, hidden=True) is not fact for fact in change.facts)
    veiled = (public, _with_numbers_hidden(change, change.facts)) if hides else None
    said = line, change.reply.text, veiled
    entry = Entry(change.now, change.origin, seat.person.name, *said, gist=_gist(change))
    if aloud:
        return replace(entry, line=public, text=aloud.text)
    if seat.out_of_sight:
        return replace(entry, backstage=True)
    if _touches_secrets_alone(change, before):
        return replace(entry, text=change.private.text, backstage=True)
    return replace(entry, line=public) if change.hushed else entry


def _touches_secrets_alone(change: Change, before: Record) -> bool:
    """Without its secrets, the campaign would have had no entry for this."""
    was, now = secrets.taken_out(before.game), secrets.taken_out(change.game)
    if was is before.game and now is change.game:
        return change.hushed and not change.is_heard()  # a secret clock, say
    if any(isinstance(fact, NOTABLE) for fact in change.view(Audience.GROUP).told(change.facts)):
        return False
    touched = diff.between(before.evolve(game=was), change.record.evolve(game=now))
    return not touched or not change.is_heard()


def _gist(change: Change) -> str | None:
    if not (headlines := recap.gist_of(change.facts)):
        return None if headlines is None else ""
    return _with_numbers_hidden(change, headlines)


def _with_numbers_hidden(change: Change, facts: list[Fact]) -> str:
    """The journal keeps this too, so that turning «скрывать» on hides the past."""
    record = change.record.evolve(settings=change.record.settings.evolve(hidden=True))
    seen = audiences.view(Audience.GROUP, record, change.ruleset)
    word(reply := Reply(), seen.record, seen.told(facts), seen.ruleset)
    return reply.text
