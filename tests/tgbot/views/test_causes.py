import pytest

from rules.model.refusal import Refusal, Why
from tgbot.campaign.denial import Denial, Denied
from tgbot.views.causes import cause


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
