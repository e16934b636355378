"""The preview of a group's own sheet, the menus that correct it, and what came of it."""

from rules.model.ruleset import Ruleset
from tgbot.campaign import reports as rp
from tgbot.messages.reply import Reply
from tgbot.views.sheet.imports import menus, outcome, preview


def word(reply: Reply, report: rp.ImportReport, ruleset: Ruleset) -> None:
    match report:
        case rp.ImportOffered():
            preview.show(reply, report, ruleset)
        case rp.ImportBrowsed():
            menus.show(reply, report, ruleset)
        case rp.Imported(cargo):
            outcome.show(reply, cargo)
        case rp.ImportDeclined(linking):
            later = " Передумаете — /import." if linking else ""
            reply.say(f"Хорошо, ничего не переношу.{later}")
