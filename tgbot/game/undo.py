"""Taking entries of the journal back."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rules.russian.text import fold
from tgbot.campaign import diff
from tgbot.campaign import reports as rp
from tgbot.campaign.denial import Denial, Denied
from tgbot.campaign.diff import ChangedSince
from tgbot.campaign.journal import Entry, Origin
from tgbot.campaign.record import Record
from tgbot.game.request import Request
from tgbot.store import journal, sent


def take_back(request: Request, ids: Sequence[int]) -> Iterator[rp.Undone]:
    """These entries, the newest first; with none named, the command replied to or the latest."""
    db, seat = request.db, request.seat
    if not ids and seat.replied:
        found = _replied_to(request, seat.replied)
    elif not (found := standing(request, ids)):
        raise Denied(Denial.ALREADY_UNDONE if ids else Denial.NOTHING_TO_UNDO)
    for entry, touched in found:
        try:
            nightly = journal.touched_by_nights_alone(db, request.campaign_id, entry.id)
            record = _reverted(request.record, touched, nightly)
            request.notebook.take_back(touched)
            _require_all_fighters(record)
            _require_distinct_names(record, touched)
        except ChangedSince as conflict:
            raise _changed_since(request, entry, conflict.path) from None
        if request.seat.person.id not in record.gms:
            raise Denied(Denial.UNDO_UNSEATS)
        request.record, request.origin = record, Origin.UNDO
        journal.mark_undone(db, entry.id)
        yield rp.Undone(entry)


def standing(request: Request, ids: Sequence[int] = ()) -> list[tuple[Entry, diff.Changes]]:
    """Those of these that this seat can take back; with none named, what a bare /undo would."""
    seat = request.seat
    return journal.undoable(request.db, request.campaign_id, ids, seat.person.id, seat.out_of_sight)


def _reverted(record: Record, touched: diff.Changes, nightly: set[str]) -> Record:
    """An order that its player has changed since, perhaps in private, stays as they left it."""
    try:
        return diff.reverted(record, touched, nightly)
    except ChangedSince as conflict:
        if not conflict.path.startswith("orders/"):
            raise
        order = "/".join(conflict.path.split("/")[:2])
        others = {k: v for k, v in touched.items() if not f"{k}/".startswith(f"{order}/")}
        return _reverted(record, others, nightly)


def _replied_to(request: Request, message_id: int) -> list[tuple[Entry, diff.Changes]]:
    """The last command that the message tells of, with the automatic play that followed it."""
    db, seat = request.db, request.seat
    told = sent.entries(db, seat.chat_id, message_id)
    if not (found := told and standing(request, told)):
        raise Denied(Denial.ALREADY_UNDONE)
    ends = (n for n, (entry, _) in enumerate(found, 1) if entry.origin is Origin.COMMAND)
    return found[: next(ends, len(found))]


def _require_all_fighters(record: Record) -> None:
    """Whoever the entry brought into the game may have gone into a battle since."""
    game = record.game
    if game.battle and not all(game.find(fighter.id) for fighter in game.battle.fighters):
        raise ChangedSince("battle")


def _require_distinct_names(record: Record, touched: diff.Changes) -> None:
    """A name that was given up may have gone to somebody else since."""
    for home in ("characters", "creatures"):
        named = getattr(record.game, home)
        holders = Counter(fold(character.name) for character in named)
        for character in named:
            own = f"{home}/{character.id}"
            if holders[fold(character.name)] > 1 and {own, f"{own}/name"} & touched.keys():
                raise ChangedSince(f"{own}/name")


def _changed_since(request: Request, entry: Entry, path: str) -> Denied:
    (seen,) = request.seen.told([rp.Undone(entry)])
    line = seen.entry.line if isinstance(seen, rp.Undone) else ""
    home, key, field = [*path.split("/"), "", ""][:3]
    who = request.seen.game.find(key)
    # The one rule between a character's fields is that health stays within its maximum.
    field = field or ("max_health" if path.endswith("/") else "")
    return Denied(Denial.CHANGED_SINCE, line=line, home=home, who=who and who.name, field=field)
