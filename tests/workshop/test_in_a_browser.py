import re

import pytest
from playwright.sync_api import expect

from dragons.catalog.models import Adventure, Monster, Move, Picture, Revision
from dragons.heroes.models import Player
from tests.browser.steps import join, play_round
from tests.live import fresh_name
from tests.workshop.test_packs import zipped
from tests.workshop.test_pictures import plain


@pytest.fixture
def shipped_dragons(committed):
    dragons = list(Monster.objects.filter(role="dragon").values_list("pk", flat=True))
    yield Monster.objects.filter(pk__in=dragons)
    Monster.objects.filter(pk__in=dragons).update(retired=False)
    Monster.objects.filter(name="Hiccup").delete()
    Move.objects.filter(name="fiery hiccup").delete()


def try_it(page):
    page.get_by_role("button", name="Try it").click()
    verdict = page.get_by_role("region", name="Results")
    expect(verdict).to_contain_text(re.compile(r"\d+% ±\d+"), timeout=60_000)
    return verdict


@pytest.mark.slow
def test_a_host_adds_a_move_and_a_dragon_tries_them_and_a_player_fights_it(
    new_page, shipped_dragons
):
    host = new_page(Player.objects.create_superuser(fresh_name()))
    host.goto("/admin/catalog/move/add/")
    host.get_by_label("Name:").fill("fiery hiccup")
    host.get_by_label("Kind:").select_option("fire")
    host.get_by_label("Power:").fill("17")
    host.get_by_label("Priority:").fill("5")
    try_it(host)
    assert not Move.objects.filter(name="fiery hiccup").exists()
    host.get_by_role("button", name="Save", exact=True).dblclick()
    expect(host.get_by_text("was added successfully")).to_be_visible()

    host.goto("/admin/catalog/monster/add/")
    host.get_by_label("Name:").fill("Hiccup")
    host.get_by_role("radio", name="whelp").check()
    host.get_by_label("Colour:").fill("#22aa66")
    picture = host.get_by_alt_text("The chosen picture")
    expect(picture).to_have_attribute("src", re.compile(r"whelp\.svg\?main=22aa66"))
    host.get_by_label("Role:").select_option("dragon")
    host.get_by_label("Hp:").fill("150")
    host.get_by_label("Speed:").fill("60")
    host.get_by_role("button", name="Try it").click()
    expect(host.locator("#verdict")).to_contain_text("“Hiccup” needs an attack")
    host.locator("#id_move_slots-0-move").select_option(
        label="fiery hiccup (fire strike, power 17)"
    )
    expect(try_it(host)).to_contain_text("Warrior against Hiccup")
    host.get_by_role("button", name="Save", exact=True).click()
    expect(host.get_by_text("was added successfully")).to_be_visible()

    # The Dragon Master draws at random. This edit also comes from another process than the server.
    shipped_dragons.update(retired=True)
    Revision.bump()
    player = new_page()
    player.goto("/")
    join(player)
    expect(player.get_by_role("log")).to_contain_text("Dragon Master uses Hiccup")
    play_round(player)
    expect(player.get_by_role("log")).to_contain_text("Hiccup uses fiery hiccup!")
    expect(player.get_by_role("log")).to_contain_text("Hits Kratos and caused 17 damage")


def test_a_host_previews_an_import_and_applies_it(new_page, shipped_dragons):
    host = new_page(Player.objects.create_superuser(fresh_name()))
    host.goto("/admin/import/?table=moves")
    file = {"name": "mine.csv", "mimeType": "text/csv", "buffer": b"name,power\nfiery hiccup,17"}
    host.get_by_label("CSV, XLSX or ZIP files").set_input_files(file)
    expect(host.locator("#preview")).to_contain_text("1 new, 0 changed")
    assert not Move.objects.filter(name="fiery hiccup").exists()
    host.get_by_role("button", name="Apply these changes").dblclick()
    expect(host.get_by_text("Imported: 1 new, 0 changed").first).to_be_visible()
    expect(host.get_by_role("link", name="fiery hiccup")).to_be_visible()


@pytest.fixture
def no_uploads(committed):
    yield
    Adventure.objects.filter(name="Reef").delete()
    Monster.objects.filter(name__in=["Polly", "Gull"]).delete()
    Move.objects.filter(name="nip").delete()
    Picture.objects.all().delete()


@pytest.mark.slow
def test_a_host_uploads_a_picture_and_then_takes_a_packs_in_its_place(new_page, no_uploads):
    def file(name, content):
        return {"name": name, "mimeType": "application/octet-stream", "buffer": content}

    host = new_page(Player.objects.create_superuser(fresh_name()))
    host.goto("/admin/catalog/monster/add/")
    host.get_by_label("Name:").fill("Half typed")
    upload = host.get_by_label("Or upload your own")
    upload.set_input_files(file("huge.png", bytes(17 * 10**6)))
    expect(host.get_by_text("That is 17 MB, and at most 15 MB")).to_be_visible()
    upload.set_input_files(file("Polly.png", plain()))
    expect(host.get_by_role("radio", name="polly")).to_be_checked()
    chosen = host.get_by_alt_text("The chosen picture")
    expect(chosen).to_have_attribute("src", re.compile(mine := Picture.objects.get().digest))
    expect(host.get_by_label("Name:")).to_have_value("Half typed")

    host.goto("/admin/import/")
    host.get_by_label("CSV, XLSX or ZIP files").set_input_files(file("reef.zip", zipped()))
    expect(host.locator("#preview")).to_contain_text("8 new, 0 changed")
    host.get_by_label("The picture “polly”").check()
    expect(host.locator("#preview")).to_contain_text("8 new, 1 changed")
    host.get_by_role("button", name="Apply these changes").click()
    expect(host.get_by_text("Imported: 8 new, 1 changed")).to_be_visible()
    assert Picture.objects.get(name="polly").digest != mine
