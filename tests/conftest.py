import pytest

from tests.playing import PARTY, Chat


@pytest.fixture
def party():
    """Мастер is the GM; Аня plays Торин and Боря plays Мира, each at 20 of 30 health."""
    chat = Chat()
    chat.play(PARTY)
    yield chat
    chat.door.db.close()
