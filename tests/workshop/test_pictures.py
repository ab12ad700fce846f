import base64
import io
import re
from xml.etree import ElementTree

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse
from PIL import ExifTags, ImageDraw
from PIL import Image as Pillow

from battles.nights import actions as nights
from dragons.catalog import snapshot
from dragons.catalog.models import Image, Item, Monster, Picture, Relic, Revision
from dragons.catalog.views import art_url
from dragons.heroes.models import Invitation, Player
from dragons.rules.content import Look
from dragons.workshop import uploads
from dragons.workshop.sheets import gathering
from tests.factories import gather, make_hero
from tests.workshop.conftest import signed_in
from tests.workshop.forms import as_shown, edit, text, url
from tests.workshop.test_sheets import command, refusal, sheets

pytestmark = pytest.mark.django_db


def saved(image, kind="PNG", **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def plain(colour="green", kind="PNG"):
    return saved(Pillow.new("RGB", (40, 30), colour), kind)


def upload(client, content, name="Parrot.PNG", query="table=monsters"):
    file = SimpleUploadedFile(name, content)
    return client.post(f"{reverse('workshop:upload')}?{query}", {"upload": file})


def look_of(name):
    return next(each.look for each in snapshot.current().monsters.values() if each.name == name)


def served(client, look):
    """The upload that a browser finds in a look's picture."""
    picture = client.get(art_url(look)).text
    ElementTree.fromstring(picture)
    found = re.search(r'"data:image/webp;base64,([^"]+)"', picture)
    return found and Pillow.open(io.BytesIO(base64.b64decode(found[1])))


def strongest(image, place=(5, 5)):
    pixel = image.convert("RGB").getpixel(place)
    return ("red", "green", "blue")[pixel.index(max(pixel))]


def draw_drogon_as(art):
    Monster.objects.filter(name="Drogon").update(art=art)
    Revision.bump()


@pytest.fixture
def parrot(editor):
    upload(editor, plain())
    draw_drogon_as("pictures/parrot")
    return Picture.objects.get()


def test_an_upload_is_chosen_in_the_gallery_and_reaches_the_game(editor, client):
    assert as_shown(upload(editor, plain(kind="WEBP")))["art"] == ["pictures/parrot"]
    edit(editor, Monster.objects.get(name="Drogon"), art="pictures/parrot")
    assert strongest(served(client, look_of("Drogon"))) == "green"


def test_a_private_world_shows_an_upload_only_to_players_and_on_pages_that_let_strangers_in(
    parrot, editor, settle
):
    def sees(page):
        return bool(served(Client(headers={"Referer": f"http://testserver{page}"}), look))

    look, member = look_of("Drogon"), make_hero()
    invitation, link = Invitation.objects.create().get_absolute_url(), gather(member)
    terms = {"kind": "knockout", "clock": 30, "games": 1, "minutes": 10}
    television = nights.create(member.player, terms).television_url
    assert sees("/")
    settle(entry="invitation")
    assert served(editor, look)
    assert not served(Client(), look)
    assert sees(invitation)
    assert sees(television)
    for page in ("/", "/admin/", "/arena/", "/tv/guess/", "/invite/guess/", "/nowhere/"):
        assert not sees(page), page
    assert not sees(link.get_absolute_url())
    settle(links_let_in=True)
    assert sees(link.get_absolute_url())
    Invitation.objects.update(revoked=True)
    assert not sees(invitation)


def test_a_phones_photo_is_small_the_right_way_up_and_without_its_metadata(editor):
    photo, exif = Pillow.new("RGB", (4032, 3024), "blue"), Pillow.Exif()
    ImageDraw.Draw(photo).rectangle((0, 0, 2000, 3024), "red")  # The top, once it is turned.
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "Secret"
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSLatitudeRef] = "N"
    second = {"save_all": True, "append_images": [Pillow.new("RGB", (8, 8))]}  # A depth map.
    upload(editor, saved(photo, "MPO", exif=exif, xmp=b"Secret", **second) + b"Secret", "a.jpg")
    image = Pillow.open(io.BytesIO(webp := bytes(Image.objects.get().webp)))
    assert image.size == (960, 1280)
    assert [strongest(image, place) for place in ((900, 50), (50, 1200))] == ["red", "blue"]
    assert b"Secret" not in webp
    assert not image.getexif()


def test_a_photo_with_a_malformed_tag_is_still_turned():
    exif = Pillow.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Make] = 6, "odd"
    text_for_a_number = exif.tobytes().replace(b"\x01\x0f\x00\x02", b"\x01\x1a\x00\x02")
    image = uploads.rewritten(saved(Pillow.new("RGB", (40, 30)), "JPEG", exif=text_for_a_number))
    assert (image.width, image.height) == (30, 40)


@pytest.mark.parametrize(
    ("mode", "kind", "grey"),
    [
        ("L", "JPEG", 128),
        ("I;16", "PNG", 32768),
        ("LA", "PNG", (128, 255)),
        ("CMYK", "JPEG", (0, 0, 0, 127)),
    ],
)
def test_grey_stays_grey_however_it_was_stored(mode, kind, grey):
    image = uploads.rewritten(saved(Pillow.new(mode, (9, 9), grey), kind))
    assert Pillow.open(io.BytesIO(image.webp)).getpixel((4, 4)) == pytest.approx([128] * 3, abs=3)
    assert not image.cut_out


def test_a_cut_out_loses_its_margin_so_that_it_stands_on_the_floor():
    ImageDraw.Draw(sheet := Pillow.new("RGBA", (200, 200))).ellipse((50, 20, 89, 99), "red")
    image = uploads.rewritten(saved(sheet))
    assert (image.width, image.height, image.cut_out) == (40, 80, True)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: b"", "The file is empty"),
        (lambda: b"<svg onload='alert(1)'/>", "not a PNG, JPEG or WebP"),
        (lambda: plain(kind="GIF"), "not a PNG, JPEG or WebP"),
        (lambda: plain()[:-30], "damaged or cut short"),
        (lambda: plain(kind="WEBP")[:-10], "damaged or cut short"),
        (lambda: saved(Pillow.new("RGBA", (9, 9))), "wholly transparent"),
        (lambda: saved(Pillow.new("1", (6000, 5000))), "is 6,000 by 5,000 pixels"),
        (lambda: plain() + bytes(uploads.MAX_BYTES), "is over 15 MB"),
    ],
)
def test_anything_else_is_refused_with_its_cause(editor, content, cause):
    assert cause in text(upload(editor, content()))
    assert not Picture.objects.exists()


def test_only_an_editor_can_upload(client):
    staff = signed_in(Player.objects.create_user("Helper", "a long password", is_staff=True))
    assert [upload(each, plain()).status_code for each in (client, staff)] == [302, 403]


def test_a_second_photo_of_one_name_replaces_nothing_and_a_repeat_adds_nothing(editor):
    for colour in ("red", "blue", "red"):
        upload(editor, plain(colour), "image.jpg")
    assert [picture.name for picture in Picture.objects.all()] == ["image", "image-2"]


def test_a_replay_keeps_a_replaced_picture_and_has_a_stand_in_for_a_deleted_one(editor, parrot):
    stored = look_of("Drogon")
    upload(editor, plain("red"), query=f"replaces={parrot.pk}")
    looks = (stored, look_of("Drogon"))
    assert [strongest(served(editor, look)) for look in looks] == ["green", "red"]
    assert "the monster “Drogon”" in text(editor.post(url(Picture, "delete", parrot.pk)))
    draw_drogon_as("whelp")
    editor.post(url(Picture, "delete", parrot.pk), {"post": "yes"})
    assert not Image.objects.exists()
    assert served(editor, stored) is None


def test_rows_follow_a_renamed_picture_and_keep_a_retired_one(editor, parrot):
    edit(editor, parrot, name="Captain Flint!", retired="on")
    drogon = Monster.objects.get(name="Drogon")
    assert as_shown(editor.get(url(Monster, "change", drogon.pk)))["art"] == [drogon.art]
    assert drogon.art == "pictures/captain-flint"
    assert drogon.art not in text(editor.get(url(Monster, "add")))
    assert served(editor, look_of("Drogon"))


@pytest.mark.slow
def test_an_upload_serves_as_a_relic_an_item_and_a_backdrop(editor, parrot):
    edit(editor, relic := Relic.objects.first(), art=parrot.art)
    edit(editor, helmet := Item.objects.filter(type="helmet").first(), art=parrot.art)
    relic, helmet = snapshot.current().relics[relic.pk], snapshot.current().items[helmet.pk]
    for look in (relic.look, helmet.look, Look(helmet.look.art.replace("items", "scenes"))):
        assert served(editor, look)
    hero = Look("heroes/warrior", worn=(("helmet", helmet.look.art, "#123456"),))
    assert "#123456" in editor.get(art_url(hero)).text


@pytest.mark.parametrize("options", [[], pytest.param(["--xlsx"], marks=pytest.mark.slow)])
def test_an_export_holds_the_pictures_and_brings_them_back(editor, parrot, tmp_path, options):
    command("export", tmp_path, *options)
    assert command("import", tmp_path).startswith("0 new, 0 changed")
    draw_drogon_as("whelp")
    parrot.delete()
    assert "1 new, 1 changed" in command("import", tmp_path)
    assert strongest(served(editor, look_of("Drogon"))) == "green"


def test_the_admins_export_is_a_zip_with_the_pictures_that_imports_as_it_is(editor, parrot):
    content = editor.get(reverse("workshop:export", args=["catalog", "csv"])).getvalue()
    [sheet] = [sheet for sheet in sheets({"catalog.zip": content}) if sheet.image]
    assert sheet.rows == {0: {"name": "parrot", "digest": parrot.digest}}


@pytest.mark.parametrize("cell", ["pictures/red-parrot", "Pictures\\Red Parrot.PNG", "Red parrot"])
def test_a_cell_can_name_an_upload_as_its_file_is_named(tmp_path, cell):
    (tmp_path / "pictures").mkdir()
    (tmp_path / "pictures" / "Red Parrot.PNG").write_bytes(plain())
    (tmp_path / "monsters.csv").write_text(f"name,art\nDrogon,{cell}")
    command("import", tmp_path)
    assert Monster.objects.get(name="Drogon").art == "pictures/red-parrot"


def test_a_fault_in_a_row_or_a_picture_imports_neither():
    missing = refusal({"a.png": plain(), "monsters.csv": "name,art\nDrogon,pictures/b"})
    assert "row 2, column art: The monster “Drogon” needs the picture “b”" in missing
    assert "a.svg: This is not a PNG" in refusal({"a.svg": "<svg/>", "b.png": plain()})
    assert "a.png has this name too" in refusal({"a.png": plain(), "A.jpg": plain("red")})
    assert not Picture.objects.exists()


def test_too_many_pixels_in_all_are_refused_before_any_is_decoded():
    large = saved(Pillow.new("1", (5000, 5000)))[:-200]  # Decoding it would find it damaged.
    files = {f"{n}.png": large for n in range(gathering.MAX_MEGAPIXELS // 25 + 1)}
    assert refusal(files) == "One import takes at most 200 pictures, of 500 megapixels in all."
