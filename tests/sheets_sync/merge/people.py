"""What people do to the toy tab. Each action tells the oracle what was meant."""

from itertools import count

from sheets_sync.tabs.grid import EMPTY, Cell
from tests.sheets_sync.merge.oracle import COIN_EDITS
from tests.sheets_sync.merge.toy import RENAMED

OWN = "моё"
ACTIONS = (
    *("add_coins", "add_item", "write_note", "drop_item", "write_junk", "write_own", "add_row"),
    *("sort", "add_coins", "add_item", "sort", "save_version", "restore_version"),
    *("insert_row", "delete_row", "duplicate_row", "copy_and_rename", "add_title"),
    *("move_column", "own_column", "delete_column", "duplicate_column"),
    *("respell_header", "rename_header", "delete_header", "clear_tab", "delete_tab", "delete_copy"),
    *("sort_some", "rename_header", "sort_some"),
)


def spelt(number):
    """In letters, since a number in the name of a thing would be its count."""
    return str(number).translate(str.maketrans("0123456789", "абвгджзклм"))


def _moves(action):
    """The action may shift rows or columns under a write that is on its way."""

    def counted(self, number):
        if self.tab.top is not None:
            self.tab.shape += 1
            action(self, number)

    return counted


class People:
    def __init__(self, tab, oracle, numbers):
        self.tab, self.oracle, self.numbers = tab, oracle, numbers
        self.powers, self.in_flight, self.versions = count(), [], []
        self.least = 0  # what a blank count stands for
        self.unread = False  # a write has landed since the last read
        self.spoilt = False  # a write may have missed since the last quiet pass
        self.only_copy_tells = False  # of a miss or a restore since the last read
        self.unseen = set()  # what has been done to the columns since the last quiet pass
        self.quiet_shape, self.copied = None, {None}

    def land(self, letter):
        if letter.plan.plain and letter.shape != self.tab.shape:
            return  # with no copy, a miss cannot be undone: docs/sync.md lists that
        before = self.tab.sheet()
        if self.tab.land(letter):
            self.unread = True
            if letter.plan.plain and before != letter.seen:
                self.oracle.destroyed()  # with no copy, what the write overwrote is gone
            if letter.shape != self.tab.shape or letter.plan.kind != "update":
                self.spoilt = self.only_copy_tells = True
                self.tab.shape += 1
            self._drop_disowned()

    def _drop_disowned(self):
        """Where the bot could not follow a renamed header, people delete the column it has left."""
        while (top := self.tab.top) is not None:
            texts, words = self.tab.texts(top), self.tab.words(top)
            stale = [c for c, word in enumerate(words) if word != texts[c] and word in texts]
            if not stale:
                return
            self._lose(words[stale[0]])
            self.tab.change_columns(lambda row, column=stale[0]: row.pop(column))
            self.tab.shape += 1

    def were_read(self, quiet):
        self.unread = self.only_copy_tells = False
        self.spoilt &= not quiet
        if quiet:
            self.unseen, self.quiet_shape = set(), self.tab.shape
        if quiet and not self.versions:
            self.save_version(0)

    def _find(self, number, header):
        rows, columns = list(self.tab.named_rows()), self.tab.columns(header)
        if rows and columns:
            row, name = rows[number % len(rows)]
            yield name, row, columns[0], self.tab.cell(row, columns[0]).value

    def _word(self):
        return f"слово{next(self.numbers)}"

    def _type(self, name, row, column, header, mark, value, **how):
        over = str(self.tab.cell(row, column).value) if "sorted" in self.unseen else None
        self.tab.type(row, column, value)
        self.oracle.typed(name, header, mark, str(value), over, **how)

    def add_coins(self, number):
        for name, row, column, old in self._find(number, "монеты"):
            if not isinstance(old, str) and (power := next(self.powers)) < COIN_EDITS:
                self._type(name, row, column, "монеты", power, (old or self.least) + 3**power)

    def add_item(self, number):
        for name, row, column, old in self._find(number, "надето"):
            word = self._word()
            self._type(name, row, column, "надето", word, f"{old}, {word}" if old else word)

    def drop_item(self, number):
        for name, row, column, old in self._find(number, "надето"):
            first, _, rest = str(old).partition(", ")
            if rest:
                self._type(name, row, column, "надето", first, rest, drops=True)

    def write_note(self, number, header="заметки"):
        for name, row, column, _ in self._find(number, header):
            word = self._word()
            self._type(name, row, column, header, word, word, replaces=True)

    def write_junk(self, number):
        self.write_note(number // 2, ("монеты", self.tab.headers[-2])[number % 2])

    def write_own(self, number):
        if "sorted" not in self.unseen:  # the bot puts back only its own columns
            self.write_note(number, OWN)

    @_moves
    def add_row(self, _):
        for column in self.tab.columns("имя")[:1]:
            name = f"Гость {spelt(next(self.numbers))}"
            self._type(name, len(self.tab.rows), column, "имя", name, name)

    @_moves
    def sort(self, number):
        body = self.tab.rows[self.tab.top + 1 :]
        cut = number % (len(body) or 1)
        self.tab.rows[self.tab.top + 1 :] = body[cut:] + body[:cut] if cut else body[::-1]

    @_moves
    def sort_some(self, number):
        """The names go one way and the IDs another, each with some of the other columns."""
        names, ids = self.tab.columns("имя"), self.tab.columns("id")
        rows = [row for row, _ in self.tab.named_rows()]
        if self.unseen or not (names and ids) or self.tab.shape - 1 != self.quiet_shape:
            return
        labels = [self.tab.cell(row, ids[0]).value for row in rows]
        if not all(labels) or len(set(labels)) < len(labels):
            return
        self.unseen.add("sorted")
        own = self.tab.columns(OWN)
        others = (c for c in range(self.tab.width) if c not in (*names, *ids, *own))
        for column in [*names, *(c for c in others if number >> c & 1)]:
            moved = [self.tab.cell(row, column) for row in rows]
            for row, cell in zip(rows, moved[1:] + moved[:1], strict=True):
                self.tab.put(row, column, cell)

    @_moves
    def insert_row(self, number):
        self.tab.rows.insert(number % len(self.tab.rows), [])

    @_moves
    def add_title(self, _):
        self.tab.rows.insert(0, [Cell("Наша партия")])

    @_moves
    def delete_row(self, number):
        for name, row, _, _ in self._find(number, "имя"):
            if not self._lends_its_id(row, name):
                del self.tab.rows[row]
                self.oracle.destroyed(who=None if "sorted" in self.unseen else name)

    def _lends_its_id(self, row, name):
        """Deleting a row while its renamed copy still has its ID would be a plain renaming."""
        return any(
            self.tab.cell(other, column).value == self.tab.cell(row, column).value is not None
            for column in self.tab.columns("id")
            for other, other_name in self.tab.named_rows()
            if other_name != name
        )

    @_moves
    def duplicate_row(self, number):
        for _, row, _, _ in self._find(number, "имя"):
            self.tab.rows.insert(row + 1, list(self.tab.rows[row]))
            if self.spoilt:  # whatever a miss has left in their own cell, people have now copied
                self.copied |= {self.tab.cell(row, c).value for c in self.tab.columns(OWN)}

    @_moves
    def copy_and_rename(self, number):
        """The copy keeps the original's ID, and nothing else."""
        if "sorted" in self.unseen:  # neither row would have the name that goes with the ID
            return
        for _, row, column, _ in self._find(number, "имя"):
            ids, name = self.tab.columns("id"), f"Гость {spelt(next(self.numbers))}"
            copy = [cell if c in ids else EMPTY for c, cell in enumerate(self.tab.rows[row])]
            self.tab.rows.insert(row + 1, copy)
            self._type(name, row + 1, column, "имя", name, name)

    @_moves
    def move_column(self, number):
        origin, target = number % self.tab.width, number // 7 % self.tab.width
        self.tab.change_columns(lambda row: row.insert(target, row.pop(origin)))

    @_moves
    def own_column(self, number):
        """Not along with a deletion: in the deleted column's place, it would be a renaming."""
        if "deleted" in self.unseen:
            return
        self.unseen.add("inserted")
        index, header = number % self.tab.width, "ещё" if self.tab.columns(OWN) else OWN
        self.tab.change_columns(lambda row: row.insert(index, EMPTY))
        self.tab.type(self.tab.top, index, header)

    @_moves
    def delete_column(self, number):
        if self.unseen:
            return
        self.unseen.add("deleted")
        for column in self._give_up(self.tab.headers[number % len(self.tab.headers)]):
            self.tab.change_columns(lambda row, column=column: row.pop(column))

    @_moves
    def rename_header(self, number):
        header = self.tab.headers[number % len(self.tab.headers)]
        if len(columns := self.tab.columns(header)) == 1 and "sorted" not in self.unseen:
            self.tab.type(self.tab.top, columns[0], f"{RENAMED} {header} {next(self.numbers)}")

    def _give_up(self, header):
        left = set(self.tab.words(self.tab.top)) & set(self.tab.headers)
        if len(left) < min(5, len(self.tab.headers)):
            return []
        self._lose(header)
        return self.tab.columns(header)[:1]

    def _lose(self, header):
        labels = header in ("имя", "id")
        self.oracle.destroyed(header=None if labels else header)
        self.oracle.ids_were_lost |= labels

    @_moves
    def duplicate_column(self, number):
        for column in self.tab.columns(("монеты", "надето", "заметки")[number % 3])[:1]:
            self.tab.change_columns(lambda row, column=column: row.insert(column, row[column]))

    def respell_header(self, number):
        header = self.tab.headers[number % len(self.tab.headers)]
        for column in self.tab.columns(header):
            self.tab.type(self.tab.top, column, f" {self.tab.spelling[header].upper()} ")

    @_moves
    def delete_header(self, number):
        top = self.tab.top
        self.tab.rows[top : top + 1] = [[]] * (number % 2)
        self.oracle.destroyed()

    @_moves
    def clear_tab(self, _):
        self.tab.rows = []
        self.oracle.destroyed()

    @_moves
    def delete_tab(self, number):
        self.tab.id, self.tab.rows = None, []
        self.oracle.destroyed()

    def delete_copy(self, _):
        """Not while the copy is the only witness of another fault: docs/sync.md lists that."""
        if self.tab.copy and not self.only_copy_tells:
            if self.unread:
                self.oracle.destroyed()  # the copy may hold edits that the write overwrote
            self._forget_dead_letters()
            self.tab.copy = None

    def save_version(self, _):
        if self.tab.copy and not self.spoilt:
            rows = [list(row) for row in self.tab.rows]
            self.versions.append((self.tab.id, self.tab.cards, rows, self.tab.copy))

    def restore_version(self, number):
        if self.versions:
            self._forget_dead_letters()
            version = self.versions[number % len(self.versions)]
            self.tab.id, self.tab.cards, rows, self.tab.copy = version
            self.tab.rows = [list(row) for row in rows]
            self.tab.shape += 1
            self.only_copy_tells = True
            self.oracle.restored()

    def _forget_dead_letters(self):
        """A write that is already fenced out does not wait for its fence to be put back."""
        self.in_flight[:] = [letter for letter in self.in_flight if letter.fence == self.tab.token]

    def remove_doubles(self):
        """Do as the bot asks about doubled rows and columns; say whether there were any."""
        shape = self.tab.shape
        for header in self.tab.headers:
            for column in self.tab.columns(header)[:0:-1]:
                self.tab.change_columns(lambda row, column=column: row.pop(column))
                self.oracle.destroyed(header=header)
                self.tab.shape += 1
        for header in ("имя", "id"):
            column, names = self.tab.columns(header)[0], dict(self.tab.named_rows())
            labels = [self.tab.cell(row, column).value for row in range(len(self.tab.rows))]
            for row in range(len(labels) - 1, self.tab.top, -1):
                if labels[row] and labels[row] in labels[self.tab.top : row]:
                    words = self.tab.words(row)
                    del self.tab.rows[row]
                    self.oracle.destroyed(who=names.get(row, ""))
                    for edit in self.oracle.edits:  # after a partial sort, beside another name
                        if edit.header == OWN and edit.mark in words:
                            self.oracle.destroyed(edit.who, OWN)
                    self.tab.shape += 1
        return shape != self.tab.shape

    def own_cells(self):
        """(name, text) in people's own column, which must hold nothing of the bot's."""
        found = {
            (name, self.tab.cell(row, column).value)
            for column in self.tab.columns(OWN)
            for row, name in self.tab.named_rows()
        }
        typed = {edit.mark for edit in self.oracle.edits if edit.header == OWN}
        assert {text for _, text in found} <= typed | self.copied, (
            "the bot wrote in people's column"
        )
        return found

    def see(self, name):
        """The other cells of each row with this name."""
        columns = [self.tab.columns(header)[0] for header in self.tab.headers[1:]]
        rows = [row for row, found in self.tab.named_rows() if found == name]
        return [[as_seen(self.tab.cell(row, c).value) for c in columns] for row in rows]


def as_seen(value):
    """A list counts in any order."""
    if isinstance(value, str):
        value = tuple(filter(None, value.split(", ")))
    return (sorted(value) or None) if isinstance(value, tuple) else value
