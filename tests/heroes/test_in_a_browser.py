"""A guest keeps their heroes, in a real browser on a slow line."""

import gzip

import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher, make_password
from playwright.sync_api import expect

from dragons.heroes.models import Player
from tests.browser.steps import join
from tests.factories import make_hero
from tests.heroes.test_accounts import PASSWORD
from tests.hosting.hosts import Host
from tests.live import fresh_name
from tests.stored import reading

ROUND_TRIP = 0.15


def menu(page, name):
    return page.get_by_label(f"Menu for {name}")


@pytest.fixture
def worlds(tmp_path):
    """Makes a host with a folder of its own."""
    hosts = []

    def make():
        (folder := tmp_path / str(len(hosts))).mkdir()
        hosts.append(Host(folder))
        return hosts[-1]

    yield make
    for host in hosts:
        host.finish()
        assert "Traceback" not in host.logged


@pytest.mark.slow
def test_two_worlds_on_one_machine_each_keep_their_guest(new_page, slow_line, worlds):
    first, second = worlds().start(), worlds().start()
    here = new_page()
    there, names = here.context.new_page(), []
    lines = [slow_line(ROUND_TRIP, host).url for host in (first, second)]
    for page, url in zip((here, there), lines, strict=True):
        page.goto(url)
    for page in (here, there):  # The second form was open while the first world signed someone in.
        names.append(join(page))
        expect(menu(page, names[-1])).to_be_visible()
    for url, name in zip(lines, names, strict=True):
        here.goto(url)
        expect(menu(here, name)).to_be_visible()

    # The wrong data folder for a while, and then a backup of the right one.
    first.run("backup", backup := first.folder / "backup.sqlite3")
    first.kill()
    second.kill()
    second.port, second.url = first.port, first.url
    second.start()
    here.goto(lines[0])
    expect(menu(here, names[1])).to_be_visible()
    second.kill()
    second.run("restore", "--replace", backup)
    second.start()
    here.reload()
    expect(menu(here, names[0])).to_be_visible()


@pytest.mark.slow
def test_a_world_from_the_first_release_keeps_its_cookies_names(new_page, worlds):
    host, page = worlds(), new_page()
    stored = gzip.decompress((reading.FOLDER / "0.1.0.sqlite3.gz").read_bytes())
    (host.folder / "dragons.sqlite3").write_bytes(stored)
    page.goto(host.start().url)
    expect(menu(page, join(page))).to_be_visible()
    assert {"dragons_session", "csrftoken"} <= {each["name"] for each in page.context.cookies()}


@pytest.mark.slow
def test_a_guest_who_signs_in_to_the_admin_is_told_and_comes_back(new_page, slow_line):
    host = Player.objects.create_superuser(fresh_name("Host"))
    host.password = make_password(PASSWORD, hasher=PBKDF2PasswordHasher())  # As the server does.
    host.save()
    guest = make_hero().player
    page = new_page(guest, base_url=slow_line(ROUND_TRIP).url)
    page.goto("/admin/")
    expect(page.get_by_text("this browser keeps the guest")).to_contain_text(guest.name)
    page.get_by_label("Name").fill(host.name)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Log in").click()
    page.get_by_role("link", name="View site").click()
    expect(menu(page, host.name)).to_be_visible()
    page.get_by_role("button", name="Switch back").click()
    expect(menu(page, guest.name)).to_be_visible()


@pytest.mark.slow
def test_a_private_link_signs_in_another_device_until_it_is_revoked(new_page, slow_line):
    guest = make_hero().player
    laptop, phone = new_page(guest, base_url=slow_line(ROUND_TRIP).url), new_page(width=360)
    laptop.goto("/account/")
    link = laptop.get_by_label("Private link").input_value()
    sent = []
    phone.on("request", lambda request: sent.append(f"{request.url} {request.headers}"))
    phone.goto(link)
    phone.get_by_role("button", name=f"Sign in as {guest.name}").click()
    expect(menu(phone, guest.name)).to_be_visible()
    assert link.partition("#")[2] not in " ".join(sent)

    phone.wait_for_load_state()
    laptop.get_by_role("button", name="Revoke this link").click()
    expect(phone.get_by_label("What's your name?")).to_be_visible()
    expect(laptop.get_by_label("Private link")).not_to_have_value(link)
    phone.goto(link)
    expect(phone.get_by_text("That link was revoked")).to_be_visible()
