"""What a random table gave."""

from rules.russian.text import fold
from tgbot import actions as ask
from tgbot.campaign import reports as rp
from tgbot.messages.controls import Control
from tgbot.messages.reply import Reply
from tgbot.messages.text import bold, quote
from tgbot.views import buttons
from tgbot.views.notebook import pages


def word(reply: Reply, report: rp.TableReport) -> None:
    match report:
        case rp.TablesListed(titles):
            reply.say("🎲 Из какой таблицы вытянуть? Несколько строк сразу: /draw Имена 3")
            buttons.offer_list(reply, [pages.drawing(title) for title in titles])
        case rp.Drawn():
            _drawn(reply, report)
        case rp.RowsShown(rows):
            reply.say(quote("\n".join(rows)))
        case rp.TableSpent(title):
            reply.say(f"🎲 В таблице «{title}» выпали уже все строки.")
            reply.offer([Control("🔄 Вернуть все строки", ask.Reshuffle(fold(title)), apart=True)])
        case rp.Reshuffled(title):
            reply.say(f"🔄 Таблица «{title}» снова полна.")
            reply.offer([pages.drawing(title)])


def _drawn(reply: Reply, drawn: rp.Drawn) -> None:
    count, sides = drawn.dice
    fell = ", ".join(str(number) for number, _ in drawn.rows)
    reply.say(["🎲 ", bold(drawn.title), f" ({count if count > 1 else ''}д{sides}: {fell})"])
    reply.say(*(rows := tuple(text for _, text in drawn.rows if text)))
    if drawn.commands:
        reply.say(pages.commands((each.text, False) for each in drawn.commands))
    lines = [pages.running(each.key, each.text, each.mark) for each in drawn.commands]
    buttons.offer_list(reply, lines, per_row=1)
    buttons.offer_list(reply, list(map(pages.opening, drawn.links)))
    if drawn.unshown:
        show = [Control("👁 Показать группе", ask.ShowRows(rows), apart=True)] if rows else []
        reply.offer([*show, pages.drawing(drawn.title, "🎲 Ещё")])
