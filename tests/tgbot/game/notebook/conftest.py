import pytest

from tests.tgbot.game.notebook.writing import MILL, send


@pytest.fixture
def mill(party):
    send(party, MILL)
    return party
