"""What must be true of the campaign, judged from the history of edits alone.

Every edit leaves a mark of its own: a unique word, or for coins a power of three. So the stored
state shows whether each edit counted never, once or twice, and for whom. No merge is computed.
"""

from collections import Counter
from dataclasses import dataclass, field

COIN_EDITS = 18  # 3 ** 18 is within the limit on coins


@dataclass
class Edit:
    who: str
    header: str
    mark: int | str
    drops: bool = False
    texts: list = field(default_factory=list)  # what its cell has read since
    state: str = "open"  # then "taken", "reported" or "void"
    by_chat: bool = False


def coin_marks(coins):
    marks = Counter()
    for power in range(COIN_EDITS + 1):
        coins, marks[power] = divmod(coins, 3)
    return +marks


class Oracle:
    def __init__(self):
        self.edits = []
        self.notes = {}  # the notes that each character may have now
        self.old_notes = {}
        self.removed = set()
        self.ids_were_lost = self.any_note_may_return = False

    def chat(self, who, header, mark, drops=False):
        if header == "заметки":
            # The person wins, so a note that is still on its way may replace this one.
            rivals = self._edits(who, header)
            self.old_notes.setdefault(who, {""}).update(self.notes.get(who, ()))
            self.notes[who] = {mark} | {e.mark for e in rivals if e.state in ("open", "void")}
        else:
            self._add(Edit(who, header, mark, drops, state="taken", by_chat=True))

    def typed(self, who, header, mark, text, over, drops=False, replaces=False):
        """`over` is what the cell held: a partial sort may have put another's edit there."""
        for earlier in self._edits(None, header):
            if earlier.state == "open" and (earlier.who == who or over in earlier.texts):
                earlier.texts.append(text)
                if replaces:
                    earlier.state = "void"
        if header == "заметки":
            self.notes.setdefault(who, {""}).add(mark)
        self._add(Edit(who, header, mark, drops, [text]))

    def _add(self, edit):
        for earlier in self._edits(edit.who, edit.header) if edit.drops else ():
            if earlier.mark == edit.mark and not earlier.drops:
                earlier.state = "void"
        self.edits.append(edit)

    def destroyed(self, who=None, header=None):
        """People may themselves remove an edit before the bot has taken it."""
        for edit in self._edits(who, header):
            if edit.state == "open":
                edit.state = "void"

    def restored(self):
        """Going back a version may rightly undo anything that was typed into the sheet."""
        for edit in self.edits:
            typed_too = any(e.mark == edit.mark and not e.by_chat for e in self.edits)
            if not edit.by_chat or (edit.drops and typed_too):
                edit.state = "void"
        self.any_note_may_return = True

    def _edits(self, who, header):
        return [e for e in self.edits if who in (None, e.who) and header in (None, e.header)]

    def observe(self, characters, reported=()):
        """Check the stored characters, and note which edits have arrived."""
        by_name = {c.name: c for c in characters if c.name not in self.removed}
        assert len(by_name) == len(characters) or self.ids_were_lost, "a character came back"
        marks = {
            name: coin_marks(c.coins) + Counter(c.worn) + Counter([c.notes, name])
            for name, c in by_name.items()
        }
        for name, character in by_name.items():
            own = {e.mark for e in self._edits(name, None)} | {name, character.notes}
            assert marks[name].keys() <= own, f"{name} has what was never theirs"
            assert max(marks[name].values()) == 1, f"an edit of {name} counted twice"
            old = self.old_notes.get(name, set()) if self.any_note_may_return else set()
            assert character.notes in self.notes.get(name, {""}) | old, f"{name} has a stale note"
            assert character.level == 1
        for edit in self.edits:
            if edit.who in self.removed:
                continue
            holds = (edit.mark in marks.get(edit.who, ())) != edit.drops
            if edit.state == "taken" and edit.header != "заметки":
                assert holds, f"lost after it was taken: {edit}"
            elif edit.state == "open" and holds:
                edit.state = "taken"
            elif edit.state == "open" and any(text in reported for text in edit.texts):
                edit.state = "reported"

    def unsettled(self):
        return [e for e in self.edits if e.state == "open" and e.who not in self.removed]
