import gc
import os
import random
import shutil
import signal
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.core.management.color import no_style
from django.db import connection
from django.test import Client
from playwright.sync_api import expect, sync_playwright

from benchmarks.slow_line import SlowLine
from dragons.heroes import gate
from dragons.heroes.models import Gate, Hero
from dragons.site.models import Secret
from dragons.web import privacy
from dragons.workshop import shipping
from tests.factories import session_cookie
from tests.live import PATIENCE, Server

# The shell has the same engine, and builds no browser window around each page.
BROWSERS = ("chromium-headless-shell", "chromium", "google-chrome")
CHROMIUM = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, BROWSERS)), None)


def pytest_sessionstart():
    # By default Python would spend a quarter of the run looking for reference cycles.
    gc.freeze()
    gc.set_threshold(50_000)
    # A shell's background job ignores Ctrl+C, and so would the servers that it starts.
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"CI skips nothing: {report.longrepr[2]}"
    return report


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock():
        shipping.deliver()
        # The shared server's cookies then have the names that the tests' own process uses.
        Secret.objects.create(pk=1, key=settings.SECRET_KEY, cookie_suffix="")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Tests that commit come last, so that the others start from a world with no players."""
    items.sort(key=lambda item: "committed" in item.fixturenames)
    for item in items:
        # pytest-django makes a test database only if some test asks for one in this way.
        if "committed" in item.fixturenames:
            item.add_marker(pytest.mark.django_db)


@pytest.fixture(autouse=True)
def _same_luck(request, monkeypatch):
    """The secret seeds that this process draws follow from the test's name and from $LUCK."""
    luck = random.Random(request.node.nodeid + os.environ.get("LUCK", ""))
    monkeypatch.setattr(random, "_urandom", luck.randbytes)


@pytest.fixture(autouse=True)
def _quick_imports(monkeypatch):
    """`dragons catalog import` would play the dungeon through after most files, for seconds."""
    monkeypatch.setattr("dragons.workshop.management.commands.catalog.warning", lambda catalog: "")


@pytest.fixture
def _django_db_helper(request):
    if "committed" not in request.fixturenames:
        request.getfixturevalue("_django_db_helper")
        # A hero's id seeds their picks, and PostgreSQL's counter outlives a rollback.
        if connection.vendor == "postgresql":
            connection.cursor().execute(*connection.ops.sequence_reset_sql(no_style(), [Hero]))


@pytest.fixture
def committed(django_db_setup, django_db_blocker):
    """The database with no transaction around the test, so that threads and servers see it.

    Nothing is rolled back: use fresh names, and undo any edit to the catalog.
    """
    with django_db_blocker.unblock():
        yield


@pytest.fixture
def settle(db):
    """Changes the world's settings, as the host would: `settle(entry="closed")`."""

    def change(**values):
        Gate.objects.update_or_create(defaults=values)
        gate.reread()

    yield change
    privacy.adopt(privacy.World())


@pytest.fixture(scope="session")
def shared_server(django_db_setup):
    """One server for the session, on the tests' own database and secret key."""
    name = connection.settings_dict["NAME"]
    if connection.vendor == "sqlite":
        url = f"sqlite:///{name}"
    else:
        url = urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{name}").geturl()
    server = Server(settings.DATA_DIR, DATABASE_URL=url).start()
    yield server
    server.kill()


@pytest.fixture
def server(committed, shared_server):
    """The real server. A test may kill it and start it again, and fails if it logs a crash."""
    shared_server.excuse_log()
    yield shared_server
    if shared_server.process.poll() is not None:
        shared_server.start()
    assert "Traceback" not in (log := shared_server.log.read_text()[shared_server.excused :]), log


@pytest.fixture(scope="session")
def chromium():
    if not CHROMIUM:
        pytest.skip("Browser test. Install Chromium, or set CHROMIUM to its path, to run it.")
    expect.set_options(timeout=PATIENCE * 500)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        yield browser
        browser.close()


@pytest.fixture
def new_page(chromium, server):
    """Opens a page in a browser of its own, as a stranger or as a stored player.

    The test fails if any page throws, or breaks the content security policy.
    """
    contexts, faults = [], []

    def note(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_page(player=None, width=1200, height=800, **options):
        options = {"reduced_motion": "reduce", "base_url": server.url, **options}
        viewport = {"width": width, "height": height}
        context = chromium.new_context(viewport=viewport, **options)
        contexts.append(context)
        if player:
            name, value = session_cookie(Client(), player)
            context.add_cookies([{"name": name, "value": value, "url": server.url}])
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", note)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def slow_line(server):
    """Lays a line with this round trip to a server: `new_page(base_url=slow_line(0.15).url)`."""
    lines = []

    def lay(round_trip, to=server):
        lines.append(SlowLine(to.port, round_trip))
        return lines[-1]

    yield lay
    for line in lines:
        line.close()
