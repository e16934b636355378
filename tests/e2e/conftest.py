import pytest

from tests.e2e.process import Prival


@pytest.fixture
def prival(tmp_path, telegram, google):
    with Prival(tmp_path, telegram, google, sync_seconds=0.1) as program:
        yield program
