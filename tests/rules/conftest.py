import pytest

from dragons.catalog import snapshot


@pytest.fixture
def catalog(db):
    return snapshot.current()
