"""What came of writing in the notebook."""

from collections.abc import Sequence

from rules.russian.text import clip, tidy
from tgbot.actions import BeginAdventure
from tgbot.campaign import reports as rp
from tgbot.messages.controls import Control
from tgbot.messages.envelopes import Document
from tgbot.messages.reply import Reply
from tgbot.views import words
from tgbot.views.notebook import pages

_MOST_FLAWS, _MOST_NAMES = 30, 40
UNREADABLE = (
    "Файл не принят: не могу прочитать в нём текст. Сохраните его как .md или .txt в UTF-8."
)
UNNAMED, A_FILE, SOMEBODY = "Без названия", "файл для тетради", "Герой"
NOT_A_PICTURE = "Не могу прочитать картинку. Пришлите её как фото, JPEG или PNG."
EMPTY = "Здесь нет текста, и тетрадь остаётся как была."
TOO_BIG = "Файл не принят: он больше 1 МБ. Разделите его на несколько."
UNTITLED_PHOTO = "Подпишите картинку названием страницы: /page Карта"
STAYS_OPEN = "группа уже знает эту запись, так что правку внесёт только кнопка."
UNKNOWN_COMMAND = "такой команды нет."
SAME_TITLES = "В тетради уже есть страницы с такими названиями: {}. Приключение их заменит."


def replacing(user: int) -> Control:
    return Control("🕯 Заменить и начать", BeginAdventure(anyway=True), user=user, group="answer")


def word(reply: Reply, report: rp.WritingReport) -> None:
    match report:
        case rp.PagesWritten():
            _written(reply, report)
        case rp.TextChecked():
            _checked(reply, report)
        case rp.PictureSet(title, shown):
            fate = "Страница уже показана: игроки её видят." if shown else "Группа её не видит."
            reply.say(f"🖼 Картинка теперь на странице «{title}». {fate}")
            reply.offer([pages.opening(title)])
        case rp.NoteKept(title):
            reply.say(f"🤫 Записал в тетрадь, на страницу «{title}». Группа этого не видит.")
            reply.offer([pages.opening(title)])
        case rp.PagesRemoved(titles):
            reply.say(f"🗑 Убрано из тетради: {_names(titles)}. Передумали? /undo")
        case rp.NotebookExported(text, count, pictures):
            reply.say(f"📓 Вся тетрадь: {_pages(count)}. Поправьте файл и пришлите сюда снова.")
            if pictures:
                reply.say("Картинок в файле нет, но на страницах они останутся.")
            reply.attachment = Document(filename="notebook.md", text=text)


def _pages(count: int) -> str:
    return words.plural(count, "страница", "страницы", "страниц")


def _names(names: Sequence[str]) -> str:
    listed = ", ".join(f"«{clip(name, 50)}»" for name in names[:_MOST_NAMES])
    return f"{listed} и ещё {len(names) - _MOST_NAMES}" if names[_MOST_NAMES:] else listed


def _written(reply: Reply, report: rp.PagesWritten) -> None:
    titles = report.titles
    counts = {"новых": report.new, "исправленных": report.changed}
    counts["без изменений"] = len(titles) - report.new - report.changed
    details = ", ".join(f"{name}: {count}" for name, count in counts.items() if count)
    details = "" if report.new == len(titles) else f" ({details})"
    reply.say(f"📓 Принято: {_pages(len(titles))}{details}. Группе я ничего не говорю.")
    if report.made:
        reply.say(f"🤫 Готовы и в секрете: {_names(report.made)}.")
    if report.retold:
        reply.say(f"👁 Уже показаны, и новые цитаты игроки прочтут: {_names(report.retold)}.")
    if dead := report.dead_links:
        reply.say(f"⚠️ Ссылки ведут в никуда, таких страниц нет: {_names([f.what for f in dead])}.")
    if report.uneven:
        reply.say(f"⚠️ Номера строк повторяются, выпадет первая из них: {_names(report.uneven)}.")
    reply.offer([pages.opening(titles[0]), pages.NOTEBOOK])


def _checked(reply: Reply, report: rp.TextChecked) -> None:
    if report.renamed:
        reply.say(f"⚠️ Заголовки повторяются, и я их уточнил: {_names(report.renamed)}.")
    for number, flaw in enumerate(report.flaws):
        why = f": {clip(tidy(flaw.why), 200)}" if number < _MOST_FLAWS // 3 else ""
        if number < _MOST_FLAWS:
            reply.say(f"⚠️ «{clip(flaw.title, 40)}», не сработает «/{clip(flaw.what, 80)}»{why}")
    if (more := len(report.flaws) - _MOST_FLAWS) > 0:
        reply.say(f"⚠️ И ещё {words.plural(more, 'такая строка', 'такие строки', 'таких строк')}.")
    if report.unchecked:
        reply.say(f"⚠️ Команд очень много, и последние я не проверял: их {report.unchecked}.")
    if report.has_properties:
        reply.say("Свойства в начале файла, между «---», я пропускаю.")
