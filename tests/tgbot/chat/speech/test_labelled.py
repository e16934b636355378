"""The model-labelled sets of phrases and of talk."""

import pytest

from tests.tgbot.chat.speech.labelled import SETS, score


@pytest.mark.parametrize("name", sorted(path.stem for path in SETS.glob("*.jsonl")))
def test_actions_are_understood_and_talk_is_left_alone(name):
    counts, wrong = score(name)
    right, talk = counts["ran"] + counts["offered"], counts["silence"] + counts["talk answered"]
    assert (counts["ran wrongly"], counts["talk ran"]) == (0, 0), wrong
    assert right >= 0.9 * (right + counts["missed"]), wrong
    assert counts["talk answered"] <= 0.02 * talk, wrong
