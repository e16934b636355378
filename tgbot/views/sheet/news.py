"""What the chat hears of edits in a spreadsheet, and of commands about one."""

from collections.abc import Iterable, Iterator, Sequence

from rules.model.character import Character
from rules.russian.text import clip
from sheets_sync.merge.plan import RETYPED
from sheets_sync.tabs.editable.characters import CHARACTERS
from tgbot import actions as ask
from tgbot.campaign import reports as rp
from tgbot.campaign.person import Person
from tgbot.campaign.record import Record
from tgbot.campaign.seen import Audience
from tgbot.messages.controls import Control
from tgbot.messages.reply import Reply
from tgbot.messages.text import listed, mention
from tgbot.views import buttons
from tgbot.views.words import plural

AUTHOR, FILE = "таблица", "файл .xlsx"  # in the journal
HEADINGS = {Audience.GROUP: "📝 Из таблицы:", Audience.GM: "📝 Из вашей таблицы:"}
MOST_REFUSED_CELLS, MOST_CLAIMS = 20, 10
_LONGEST_SECRET = 3000  # no note keeps it, so the message has to


def word(reply: Reply, report: rp.SheetReport) -> None:
    match report:
        case rp.Unlinked(gms_own):
            which = "Таблица мастера" if gms_own else "Таблица"
            reply.say(f"{which} отвязана. Всё, что в ней записано, осталось на месте.")
        case rp.SheetTurned(cards):
            shape = "карточками, по столбцу на героя" if cards else "строками"
            reply.say(f"📊 «Персонажи» в таблице и в /export будут {shape}.")
            back = "📋 Строки" if cards else "📱 Карточки"
            reply.offer([Control(back, ask.TurnSheet(not cards))])
        case rp.Exported(whole=True):
            reply.say(
                "📊 Вся игра с тайнами: игрокам этот файл не показывайте. Поправьте его и пришлите "
                "сюда, в личку: я внесу правки, а сыгранное за это время останется."
            )
        case rp.Exported(out_of_sight=out_of_sight):
            way = "в чат игры" if out_of_sight else "сюда ответом на это сообщение"
            reply.say(
                f"📊 Игра в одном файле. Мастер может поправить его и прислать {way}: "
                "я внесу правки, а сыгранное за это время останется."
            )
        case rp.CellsRefused(cells):
            reply.say(*_refused(cells, RETYPED))


def kept_from_the_group(reply: Reply, cells: Iterable[rp.CellRefused]) -> None:
    reply.say("🔒 Из общей таблицы, там этого больше не видно:", *_refused(cells, _LONGEST_SECRET))


def offer_claims(reply: Reply, free: Sequence[Character]) -> None:
    reply.say(f"Заберите своего персонажа кнопкой или командой: /claim {free[0].name}")
    reply.offer(buttons.claim(f"🙋 {hero.name}", hero) for hero in free[:MOST_CLAIMS])


def call_gms(reply: Reply, record: Record, text: str) -> None:
    gms = (Person(id=gm, name=name) for gm, name in zip(record.gms, record.gm_names, strict=True))
    reply.say(["⚠️ ", *listed(map(mention, gms)), f", {text}"])


def warn_of_own_sheet(reply: Reply, text: str) -> None:
    reply.say(f"⚠️ Таблица мастера: {text}")


def _refused(cells: Iterable[rp.CellRefused], longest: int) -> list[str]:
    lines = list(_lines(cells, longest))
    if (more := len(lines) - MOST_REFUSED_CELLS) > 0:
        lines[MOST_REFUSED_CELLS:] = [
            f"И ещё {plural(more, 'замечание', 'замечания', 'замечаний')}."
        ]
    return lines


def _lines(cells: Iterable[rp.CellRefused], longest: int) -> Iterator[str]:
    """One for each tab, name and reason."""
    groups: dict[tuple[str, str, str], list[str]] = {}
    for cell in cells:
        typed = f" «{clip(cell.typed, longest)}»" if cell.typed else ""
        place = f"{cell.header.lower()}{typed}".strip()
        groups.setdefault((cell.tab, cell.name, cell.reason), []).append(place)
    for (title, name, reason), places in groups.items():
        tab = "" if name and title == CHARACTERS.title else f"«{title}»"
        where = ", ".join(filter(None, [tab, clip(name, 60), *dict.fromkeys(places)]))
        yield f"⚠️ {clip(where, 3 * longest)}: {reason}."
