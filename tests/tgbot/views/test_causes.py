import pytest

from rules.model.campaign import Pile
from rules.model.refusal import Refusal, Why
from tgbot.campaign.denial import Denial, Denied
from tgbot.messages.text import Style, compose
from tgbot.views import refusals
from tgbot.views.denials import cause


@pytest.mark.parametrize(
    ("refused", "words"),
    [
        (Refusal(Why.NOT_FIGHTING, who="Мира"), "Мира не участвует в бою."),
        (Refusal(Why.NOT_FIGHTING, who="Р. К/б: /x"), "Р. К/б: /x не участвует в бою."),
        (Refusal(Why.NEEDS_TARGET, what="Искры"), "Назовите цель."),
        (Refusal(Why.DEAD, who="Мира", npc=False), "Мира уже среди павших."),
        (Denied(Denial.SAME_NOTE, number=2), "Такая заметка уже есть, номер 2."),
    ],
)
def test_a_cause_names_no_command_and_keeps_peoples_words(refused, words):
    assert cause(refused) == words


def test_a_pile_is_named_without_the_command_that_shows_it():
    refused = Refusal(Why.NOT_IN_PILE, pile=Pile.PURSE, what="мел")
    assert cause(refused) == "В общаке нет «мел»."
    assert refusals.explain(refused) == "В общаке нет «мел». Что там есть, покажет /purse."


def test_a_command_in_a_refusal_is_a_hint():
    spans = ((why, span) for why, line in refusals.WORDING.items() for span in compose([line]))
    naming = {why for why, span in spans if "/" in span.text and span.style is not Style.HINT}
    assert naming == {Why.NO_AMBUSH_ON_FIELD}  # whose command is the cause
