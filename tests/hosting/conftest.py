import pytest

from benchmarks.chaos.services import NotInstalled, Postgres, Redis
from tests.hosting.hosts import Host


def _running(service):
    try:
        return service()
    except NotInstalled as missing:
        pytest.skip(str(missing))


@pytest.fixture(scope="session")
def postgres():
    with _running(Postgres) as service:
        yield service


@pytest.fixture(scope="session")
def redis():
    with _running(Redis) as service:
        yield service


@pytest.fixture(scope="session")
def new_world(tmp_path_factory):
    """A SQLite file with the shipped catalog, to spare each test the making of one."""
    host = Host(tmp_path_factory.mktemp("new"))
    host.run("catalog", "export", host.folder / "catalog")
    host.sql("UPDATE dragons_secret SET cookie_suffix = ''")  # For tests that write their own.
    return host.folder / "dragons.sqlite3"


@pytest.fixture
def new_host(tmp_path_factory):
    """Makes a host with an empty data folder. Its server is killed after the test."""
    hosts = []

    def make(**environment):
        hosts.append(Host(tmp_path_factory.mktemp("host"), **environment))
        return hosts[-1]

    yield make
    for host in hosts:
        host.finish()
    for host in hosts:
        assert "Traceback" not in host.logged, host.logged


@pytest.fixture
def host(new_host, new_world):
    """A host whose world is made, and has no players."""
    made = new_host()
    (made.folder / new_world.name).write_bytes(new_world.read_bytes())
    return made


@pytest.fixture
def shared(postgres, redis):
    """The settings with which servers share one new world."""
    return {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
