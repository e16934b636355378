"""A campaign's pages and their marks. A request's changes wait here until the door stores them."""

from dataclasses import dataclass, field, replace
from hashlib import blake2b

from tgbot.campaign.diff import ChangedSince, Changes
from tgbot.campaign.notebook.page import SHOWN, Page
from tgbot.store.database import Database

_COLUMNS = "title, text, quotations, level, picture, position"
_SPARE_PICTURES = 20  # of no page, kept for /undo


@dataclass
class Notebook:
    db: Database
    campaign_id: int
    _pages: dict[str, Page | None] = field(default_factory=dict)
    _marks: dict[tuple[str, str], bool] = field(default_factory=dict)

    def copy(self) -> "Notebook":
        return replace(self, _pages=dict(self._pages), _marks=dict(self._marks))

    @property
    def is_empty(self) -> bool:
        query = "SELECT 1 FROM pages WHERE campaign_id = ? LIMIT 1"
        return not self.db.execute(query, (self.campaign_id,)).fetchone()

    def drop_unshown(self) -> None:
        """Leave what the group knows, for a trial that is then rolled back."""
        self.db.execute(
            "DELETE FROM pages WHERE campaign_id = ?1 AND key NOT IN "
            "(SELECT key FROM page_marks WHERE campaign_id = ?1 AND mark = ?2)",
            (self.campaign_id, SHOWN),
        )
        query = "UPDATE pages SET text = quotations WHERE campaign_id = ?"
        self.db.execute(query, (self.campaign_id,))

    def page(self, key: str) -> Page | None:
        return self._pages[key] if key in self._pages else self._stored(key)

    def pages(self, whole: bool = True) -> list[Page]:
        """In their order. Unless `whole`, without their words."""
        columns = _COLUMNS if whole else "title, '', '', level, picture, position"
        query = f"SELECT key, {columns} FROM pages WHERE campaign_id = ?"
        stored = {key: Page(*row) for key, *row in self.db.execute(query, (self.campaign_id,))}
        return sorted(filter(None, (stored | self._pages).values()), key=lambda p: p.position)

    def marks(self, key: str) -> frozenset[str]:
        query = "SELECT mark FROM page_marks WHERE campaign_id = ? AND key = ?"
        marks = {row[0]: True for row in self.db.execute(query, (self.campaign_id, key))}
        marks |= {mark: on for (page, mark), on in self._marks.items() if page == key}
        return frozenset(mark for mark, on in marks.items() if on)

    def shown(self) -> frozenset[str]:
        query = "SELECT key FROM page_marks WHERE campaign_id = ? AND mark = ?"
        keys = {row[0]: True for row in self.db.execute(query, (self.campaign_id, SHOWN))}
        keys |= {key: on for (key, mark), on in self._marks.items() if mark == SHOWN}
        return frozenset(key for key, on in keys.items() if on)

    def put(self, page: Page) -> None:
        self._pages[page.key] = page

    def remove(self, key: str) -> None:
        self._pages[key] = None
        self._marks |= {(key, mark): False for mark in self.marks(key)}

    def mark(self, key: str, mark: str, on: bool = True) -> None:
        self._marks[key, mark] = on

    def save(self) -> Changes:
        """For the journal: each page as it was with a digest of what it is, and each mark."""
        touched: Changes = {}
        for key, page in self._pages.items():
            if (old := self._stored(key)) == page:
                continue
            touched[f"pages/{key}"] = [old and _row(old), _digest(page)]
            own = self.campaign_id, key
            if page:
                query = f"INSERT INTO pages (campaign_id, key, {_COLUMNS}) VALUES (?{', ?' * 7})"
                self.db.execute(query, (*own, *_row(page)))
            else:
                self.db.execute("DELETE FROM pages WHERE campaign_id = ? AND key = ?", own)
        for (key, mark), on in self._marks.items():
            query = "DELETE FROM page_marks WHERE campaign_id = ? AND key = ? AND mark = ?"
            query = "INSERT INTO page_marks VALUES (?, ?, ?)" if on else query
            if self.db.execute(query, (self.campaign_id, key, mark)).rowcount:
                touched[f"marks/{mark}/{key}"] = [not on, on]
        self._pages, self._marks = {}, {}
        return touched

    def take_back(self, touched: Changes) -> None:
        for path, change in touched.items():
            home, _, rest = path.partition("/")
            if home == "marks":
                mark, _, key = rest.partition("/")
                self.mark(key, mark, change[0] and self.page(key) is not None)
            elif home == "pages" and _digest(self.page(rest)) != change[1]:
                raise ChangedSince("pages")
            elif home == "pages" and change[0]:
                self.put(Page(*change[0]))
            elif home == "pages":
                self.remove(rest)

    def picture(self, digest: str) -> bytes | None:
        query = "SELECT data FROM page_pictures WHERE campaign_id = ? AND digest = ?"
        return next((row[0] for row in self.db.execute(query, (self.campaign_id, digest))), None)

    def keep_picture(self, data: bytes) -> str:
        digest = blake2b(data, digest_size=12).hexdigest()
        self.db.execute(
            "DELETE FROM page_pictures WHERE rowid IN (SELECT rowid FROM page_pictures "
            "WHERE campaign_id = ?1 AND digest NOT IN (SELECT picture FROM pages "
            "WHERE campaign_id = ?1) ORDER BY rowid DESC LIMIT -1 OFFSET ?2)",
            (self.campaign_id, _SPARE_PICTURES),
        )
        query = "INSERT INTO page_pictures VALUES (?, ?, ?)"
        self.db.execute(query, (self.campaign_id, digest, data))
        return digest

    def _stored(self, key: str) -> Page | None:
        query = f"SELECT {_COLUMNS} FROM pages WHERE campaign_id = ? AND key = ?"
        row = self.db.execute(query, (self.campaign_id, key)).fetchone()
        return Page(*row) if row else None


def _row(page: Page) -> tuple[object, ...]:
    return tuple(vars(page).values())


def _digest(page: Page | None) -> str | None:
    said = page and f"{page.title}\n{page.picture}\n{page.text}"
    return blake2b(said.encode(), digest_size=8).hexdigest() if said else None
