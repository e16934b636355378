import pytest

from tests.sheets_sync.merge.desk import Desk


@pytest.fixture
def desk():
    return Desk()
