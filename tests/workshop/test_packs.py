import io
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError
from django.urls import reverse

from dragons.catalog.models import Adventure, Choice, Event, Monster, Move, Picture, Region
from dragons.catalog.tables import TABLES
from dragons.workshop.sheets import exporting, gathering
from tests.workshop.forms import as_shown, text
from tests.workshop.test_pictures import plain
from tests.workshop.test_sheets import command, load, refusal

pytestmark = pytest.mark.django_db

MARKUP = "=1+1 <script>{{ 7*7 }}</script>"
PACK = {
    "adventures.csv": f"name,premise,lair,art,master,ending\nReef,{MARKUP},Cove,lair,Polly,Done.",
    "regions.csv": "name,adventure,position,art,dragon,monsters\nBay,Reef,1,pictures/sea,Gull,Gull",
    "monsters.csv": "name,art,hp,speed,moves\nPolly,pictures/polly,9,9,nip\nGull,bat,9,9,byte",
    "moves.csv": "name,power\nnip,3",
    "events.csv": "name,adventure,text,art\nA Bottle,Reef,It is corked.,items/flask",
    "choices.csv": "name,event,blurb\nUncork it,A Bottle,Pop.",
    "pictures/polly.png": plain("red"),
    "pictures/sea.jpg": plain("blue", "JPEG"),
}


def zipped(files=PACK, folder=""):
    return exporting.as_zip({folder + name: content for name, content in files.items()})


@pytest.fixture
def pack(tmp_path):
    (path := tmp_path / "reef.zip").write_bytes(zipped())
    return path


def preview(client, content=None, **fields):
    file = SimpleUploadedFile("reef.zip", content or zipped())
    return client.post(reverse("workshop:import"), {"files": file, **fields})


def apply(client, **fields):
    previewed = as_shown(preview(client, **fields))["previewed"]
    assert preview(client, apply="1", previewed=previewed, **fields).status_code == 302


def catalog():
    return exporting.grids(exporting.chosen(TABLES.values()))


def test_a_pack_holds_what_its_adventure_uses_and_makes_it_again_in_another_world(editor, pack):
    command("import", pack)
    load(monsters="name,art,hp,speed,moves\nUnused,bat,9,9,nip")
    before = catalog()
    exported = editor.get(reverse("workshop:pack", args=[Adventure.objects.get(name="Reef").pk]))
    with zipfile.ZipFile(io.BytesIO(content := exported.getvalue())) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    assert {*files} == {name.replace(".png", ".webp").replace(".jpg", ".webp") for name in PACK}
    assert [line.split(b",")[0] for line in files["moves.csv"].split()] == [
        b"name",
        b"byte",
        b"nip",
    ]
    assert b"Unused" not in files["monsters.csv"]
    assert f"'{MARKUP}".encode() in files["adventures.csv"]

    Adventure.objects.filter(name="Reef").delete()
    Monster.objects.filter(name__in=["Polly", "Gull"]).delete()
    Picture.objects.all().delete()
    pack.write_bytes(content)
    assert "8 new, 0 changed, 2 unchanged" in command("import", pack)
    assert {name: sorted(grid[1:]) for name, grid in catalog().items()} == {
        name: sorted(grid[1:]) for name, grid in before.items()
    }


@pytest.mark.parametrize("target", [pytest.param("folder", marks=pytest.mark.slow), "pack.zip"])
def test_the_shipped_dungeon_is_a_pack_like_any_other(tmp_path, target):
    name = Adventure.objects.earliest("id").name
    command("export", tmp_path / target, "--adventure", name.upper())
    sheets = gathering.read_all(gathering.files_at(tmp_path / target))
    sizes = {sheet.table.name: len(sheet.rows) for sheet in sheets}
    assert (sizes["regions"], sizes["choices"]) == (Region.objects.count(), Choice.objects.count())
    assert command("import", tmp_path / target).startswith("0 new, 0 changed")
    with pytest.raises(CommandError, match="is in use"):
        command("export", tmp_path / target, "--adventure", name)
    with pytest.raises(CommandError, match=f"no adventure named “Moon”. Choose from: {name}"):
        command("export", tmp_path / "moon", "--adventure", "Moon")


def test_the_command_overwrites_nothing_until_it_is_told_which_to_keep(pack):
    load(moves="name,power\nNip,50")
    before = catalog()
    with pytest.raises(CommandError, match=r"(?s)the move “Nip”: power: 50 -> 3.*--keep-mine"):
        command("import", pack)
    assert catalog() == before
    command("import", pack, "--keep-mine")
    assert Monster.objects.get(name="Polly").move_slots.get().move.power == 50
    command("import", pack, "--overwrite")
    assert Move.objects.get(name="Nip").power == 3


def test_the_preview_asks_about_each_row_and_picture_and_keeps_what_is_not_ticked(editor, tmp_path):
    (tmp_path / "polly.png").write_bytes(plain("green"))
    command("import", tmp_path / "polly.png")
    load(moves="name,power\nnip,50")
    mine, nip = Picture.objects.get().digest, Move.objects.get(name="nip")
    page = preview(editor)
    assert all(said in text(page) for said in ("The move “nip”", "The picture “polly”", "7 new"))
    assert "take" not in as_shown(page)
    assert "<script>{{" not in page.text
    apply(editor, take=f"moves/{nip.pk}")
    assert Adventure.objects.get(name="Reef").premise == MARKUP
    assert (Move.objects.get(pk=nip.pk).power, Picture.objects.get(name="polly").digest) == (
        3,
        mine,
    )
    apply(editor, take="all")
    assert Picture.objects.get(name="polly").digest != mine


def test_a_pack_adds_no_choice_to_the_hosts_event_unasked(editor):
    load(events="name,text,art\nA Bottle,It is mine.,items/flask")
    assert "gains <ins>Uncork it" in preview(editor).text
    apply(editor)
    bottle = Event.objects.get(name="A Bottle")
    assert (bottle.text, bottle.adventure, bottle.choices.count()) == ("It is mine.", None, 0)


def test_a_packs_common_rows_join_no_other_adventure(pack):
    theirs = Event.objects.earliest("id")
    events = f"name,text,art\nA Bottle,It is corked.,items/flask\n{theirs},Other.,items/flask"
    pack.write_bytes(zipped(PACK | {"events.csv": events}))
    command("import", pack, "--overwrite")
    assert Event.objects.get(name="A Bottle").adventure.name == "Reef"
    assert Event.objects.get(pk=theirs.pk).adventure is None
    assert command("import", pack).startswith("0 new, 0 changed")


@pytest.mark.slow
def test_the_example_and_a_world_that_has_it_import_again_unchanged(tmp_path):
    command("import", "docs/example-adventure")
    command("export", tmp_path)
    for path in ("docs/example-adventure", tmp_path):
        assert command("import", path).startswith("0 new, 0 changed")


def test_an_edit_after_the_preview_is_not_overwritten(editor):
    previewed = as_shown(preview(editor, take="all"))["previewed"]
    load(moves="name,power\nnip,50")
    assert "Nothing was" in preview(editor, take="all", apply="1", previewed=previewed).text
    assert Move.objects.get(name="nip").power == 50


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"pictures/sea.jpg": b"\xff\xd8\xff"}, "reef.zip/pictures/sea.jpg: This is not a PNG"),
        ({"moves.csv": "name,power\nnip,lots"}, "moves.csv, row 2, column power"),
        ({"more.zip": b""}, "A ZIP inside a ZIP"),
        ({"a/b/c/d/moves.csv": "name"}, "more than 3 folders deep"),
        ({str(n): "" for n in range(gathering.MAX_PARTS)}, "or 500 parts"),
    ],
)
def test_a_pack_with_a_fault_leaves_nothing_behind(files, cause):
    assert cause in refusal({"reef.zip": zipped(PACK | files)})
    assert not Picture.objects.exists()
    assert not Adventure.objects.filter(name="Reef").exists()


def test_a_zip_is_refused_by_what_it_would_unpack_to(monkeypatch):
    monkeypatch.setattr(gathering, "MAX_BYTES", 2 * 10**6)
    assert "more than 2 MB" in refusal({"reef.zip": zipped(PACK | {"a.csv": bytes(3 * 10**6)})})


def test_a_folder_as_a_mac_zips_it_imports_alike(editor):
    clutter = {".DS_Store": b"\0", "pictures/._polly.png": b"\0", "notes.txt": "", "cover.png": ""}
    assert "9 new" in preview(editor, zipped(PACK | clutter, "Reef/")).text
