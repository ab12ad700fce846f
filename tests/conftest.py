import pytest

from dragons.catalog import shipping


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock():
        shipping.deliver()
