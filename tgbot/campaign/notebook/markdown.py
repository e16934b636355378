"""Markdown as Obsidian keeps it: text into pages, a page into lines, and pages into a file."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import count, pairwise
from typing import TYPE_CHECKING, NamedTuple

from rules.notation.dice import Amount
from rules.russian.text import clip, fold, tidy
from tgbot.campaign.notebook.page import (
    MOST_PAGES,
    PAGE_LENGTH,
    TITLE_LENGTH,
    LineKind,
    Page,
    PageLine,
    mark_of,
)

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

LINK = re.compile(r"(!?)\[\[([^\[\]|\n]{1,300}?)(?:\\?\|([^\[\]\n]{0,300}))?\]\]")
COMMAND = r"/\w+(?:@\w+)?(?![\w/@])"

PREPARING = ("npc", "нпс", "define", "справочник")  # these run when the text is taken in

_FRONT_MATTER = re.compile(
    r"---[ \t]*\n(?=[^\n:#>]{1,60}:|---)(?:.*\n){0,200}?(?:---|\.\.\.)[ \t]*\n"
)
_CODE = r"^[ >]*(?P<fence>```+|~~~+)[^`\n]*\n.*?(?:^[ >]*(?P=fence)|\Z)|`[^`\n]+`"
# One that is never closed hides the rest of its page, and no other page.
_COMMENT = re.compile(rf"{_CODE}|(?P<comment>%%.*?(?:%%|\Z)|<!--.*?(?:-->|\Z))", re.M | re.S)
_CALLOUT = re.compile(r"[\s>]*\[!([^\]]*)\][+-]?\s*")
_IN_A_LIST = r"[\s>]*(?:(?:[-*+•]|\d{1,9}[.)])\s+)*(?:\[.\]\s+)?"
_COMMAND_LINE = re.compile(rf"{_IN_A_LIST}({COMMAND}.*?)(?<!/)")
_ATTACHMENT = re.compile(r"(?i)\.(?:png|jpe?g|gif|webp|svg|bmp|pdf|mp[34]|ogg|wav|canvas)$")
_BLOCK_ID = re.compile(r"\s\^[A-Za-z0-9-]+$")
_TITLE_WORDS = 6  # in a first line that may stand for a heading


class Written(NamedTuple):
    pages: tuple[Page, ...]
    renamed: tuple[str, ...]  # the new titles of pages whose headings were taken
    has_properties: bool  # front matter, which is left out


class TooManyPages(Exception):
    pass


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # imported late: most commands never need it

    return MarkdownIt("commonmark", {"html": False}).disable(["inline", "reference"])


def page_of(title: str, text: str, level: int = 1) -> Page:
    text = text.strip("\n").rstrip()
    if len(text) > PAGE_LENGTH:  # it will be refused
        return Page(title, text)
    quoted = (each.text if each.kind is LineKind.QUOTATION else "" for each in lines_of(text))
    quotations = re.sub(r"\n{3,}", "\n\n", "\n".join(quoted)).strip()
    return Page(title, text, quotations, level)


def clean(text: str) -> str:
    text = re.sub("[\xa0\u202f]", " ", unicodedata.normalize("NFC", text).lstrip("\ufeff"))
    return "\n".join(text.splitlines()) + "\n"


def read(text: str, name: str = "", unnamed: str = "Без названия") -> Written:
    """What stands above the first heading is a page too. It has this name, if there is one."""
    text = clean(text).lstrip("\n")
    properties = _FRONT_MATTER.match(text)
    text = text[properties.end() :] if properties else text
    lines = text.split("\n")
    headings = [*_headings(uncommented(text, to_the_end=False)), (len(lines), 0, 0, "")]
    if len(headings) > MOST_PAGES + 1:
        raise TooManyPages
    pages: dict[str, Page] = {}
    renamed, parents = [], dict[int, str]()
    for (_, start, level, title), (end, *_) in pairwise(headings):
        parent = next((parents[n] for n in range(level - 1, 0, -1) if n in parents), "")
        parents = {n: each for n, each in parents.items() if n < level} | {level: title}
        if fold(title) in pages:
            renamed.append(title := _free(title, parent, pages))
        pages[fold(title)] = page_of(title, "\n".join(lines[start:end]), level)
    if opening := "\n".join(lines[: headings[0][0]]).strip():
        first, _, rest = opening.partition("\n")
        if not name and _is_a_title(first):
            name, opening = first.strip(" :"), rest
        title = clip(tidy(name), TITLE_LENGTH) or unnamed
        title = _free(title, "начало", pages) if fold(title) in pages else title
        pages = {fold(title): page_of(title, opening)} | pages
    return Written(tuple(pages.values()), tuple(renamed), bool(properties))


def written(pages: Iterable[Page]) -> str:
    """`read` makes the same pages of it."""
    return (
        "\n\n".join(f"{'#' * p.level} {p.title}\n{_closed(p.text)}".strip() for p in pages) + "\n"
    )


def _closed(text: str) -> str:
    """A fence or a comment that is left open would swallow the pages below."""
    for found in _COMMENT.finditer(text):
        if found["fence"] and found[0].count(found["fence"]) == 1 and found[0][0] != ">":
            return f"{text}\n{found['fence']}"
        if found["comment"] and _is_open(found[0]):
            return text + ("%%" if found[0][0] == "%" else "-->")
    return text


def _is_open(comment: str) -> bool:
    return not comment[2:].endswith("%%" if comment[0] == "%" else "-->")


def _is_a_title(line: str) -> bool:
    return line[0].isalpha() and len(line.split()) <= _TITLE_WORDS and "[[" not in line


def _free(title: str, parent: str, taken: dict[str, Page]) -> str:
    """«Сокровища» may stand under every room."""
    title, parent = clip(title, TITLE_LENGTH // 2), clip(parent, TITLE_LENGTH // 2 - 3)
    if parent and fold(own := f"{title} ({parent})") not in taken:
        return own
    return next(each for n in count(2) if fold(each := f"{title} {n}") not in taken)


def _headings(text: str) -> Iterator[tuple[int, int, int, str]]:
    """The first line, the line after, the level and the title of each."""
    for token, inner in pairwise(_parser().parse(text)):
        if token.type != "heading_open" or token.level or not token.map:
            continue
        # People put «---» under any text, and CommonMark makes that text a heading.
        said = inner.content
        if token.markup[0] != "#" and ("\n" in said or said[-1] in ".!?" or not _is_a_title(said)):
            continue
        if title := re.sub(r"^([*_=]{1,3})(.+)\1$", r"\2", tidy(unlinked(said))):
            yield token.map[0], token.map[1], int(token.tag[1]), clip(title, TITLE_LENGTH)


def uncommented(text: str, to_the_end: bool = True) -> str:
    """With as many lines as before."""

    def blanked(found: re.Match[str]) -> str:
        hidden = found["comment"] and (to_the_end or not _is_open(found[0]))
        return "\n" * found[0].count("\n") if hidden else found[0]

    return _COMMENT.sub(blanked, text) if "%%" in text or "<!--" in text else text


def unlinked(text: str) -> str:
    """«[[Склеп|вниз]]» reads «вниз». An embedded note or file leaves nothing."""
    return LINK.sub(lambda m: "" if m[1] else m[3] or m[2].rpartition("#")[2], text)


def links_in(text: str) -> tuple[str, ...]:
    """To pages: neither dice nor files, and nothing in monospace."""
    targets = (tidy(found[2]) for found in LINK.finditer(re.sub(r"`[^`]*`", "", text)))
    return tuple(t for t in targets if t and not _ATTACHMENT.search(t) and not dice_in(t))


def dice_in(target: str) -> Amount | None:
    amount = Amount.parse(target)
    return amount if amount and amount.dice else None


def titles_meant(link: str) -> list[str]:
    """«Места/Склеп.md#Вход» is the page of that heading, or else of that note."""
    note, *headings = link.split("#")
    note = note.rpartition("/")[2].removesuffix(".md")
    under = [f"{headings[-1]} ({note})", headings[-1]] if headings else []
    return [each for each in (link, *under, note) if each.strip()]


@lru_cache(maxsize=2 * MOST_PAGES)
def lines_of(text: str) -> tuple[PageLine, ...]:
    visible = uncommented(text)
    lines, kinds = visible.split("\n"), dict[int, LineKind]()
    for token in _parser().parse(visible):
        span = range(*token.map) if token.map else range(0)
        if token.type in ("fence", "code_block"):
            kinds |= {n: LineKind.CODE for n in span if kinds.get(n) is not LineKind.QUOTATION}
        elif token.type == "blockquote_open" and span[0] not in kinds:
            kinds |= _quoted(lines, span)
    read, repeats = [], Counter[str]()
    for number, (line, whole) in enumerate(zip(lines, text.split("\n"), strict=True)):
        if line.strip() or line == whole:
            read.append(_line(kinds.get(number, LineKind.TEXT), line.rstrip(), repeats))
        if line != whole:
            read.append(PageLine(LineKind.COMMENT, _comment(line, whole)))
    return tuple(read)


def _quoted(lines: list[str], span: range) -> dict[int, LineKind]:
    """From a callout other than «[!quote]» on, a block is the GM's alone."""
    kinds, is_open = {}, lines[span[0]].lstrip().startswith(">")
    for number in span:
        if (callout := _CALLOUT.match(lines[number])) and fold(callout[1]) != "quote":
            is_open = False
        marked = lines[number].lstrip().startswith(">")
        kinds[number] = LineKind.QUOTATION if is_open and marked else LineKind.TEXT
    return kinds


def _line(kind: LineKind, line: str, repeats: Counter[str]) -> PageLine:
    if kind is LineKind.CODE:
        return PageLine(kind, line)
    if kind is LineKind.TEXT and (found := _COMMAND_LINE.fullmatch(line)):
        command = tidy(unlinked(re.sub(r"^(/\w+)@\w+", r"\1", found[1])[1:]))
        repeats[fold(command)] += 1
        return PageLine(
            LineKind.COMMAND, command, mark=mark_of("used", command, repeats[fold(command)])
        )
    links, line = links_in(line), _BLOCK_ID.sub("", line)
    if line.lstrip().startswith(">"):
        callout = _CALLOUT.match(line)
        line = line[callout.end() :] if callout else line.lstrip("> \t")
    return PageLine(kind, unlinked(line).strip() if kind is LineKind.QUOTATION else line, links)


def _comment(visible: str, whole: str) -> str:
    inner = re.findall(r"(?:%%|<!--)(.*?)(?:%%|-->|$)", whole) if visible.strip() else [whole]
    return tidy(re.sub(r"%%|<!--|-->", "", " ".join(inner)))
