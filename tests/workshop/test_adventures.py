"""Writing, trying and publishing an adventure."""

import io
from types import SimpleNamespace

import pytest
from django.core.management import call_command
from django.db import connection
from django.urls import reverse
from msgspec.structs import replace

from battles.models import Battle
from dragons.catalog import snapshot
from dragons.catalog.models import (
    Adventure,
    Choice,
    Event,
    FixedRoom,
    Format,
    Monster,
    Pacing,
    Region,
    Relic,
)
from dragons.heroes.models import Hero
from dragons.rules.dungeon import room_events, terms
from dragons.rules.simulate import rehearsals
from dragons.workshop.admin import playtests
from dragons.workshop.lab import measuring, winnable
from dragons.workshop.sheets.sheet import Rejected
from tests.factories import make_adventure, named
from tests.workshop.forms import act, as_shown, edit, submit, text, url
from tests.workshop.test_admin import IMPORT, upload
from tests.workshop.test_lab import few_fights  # noqa: F401 (It keeps the lab in this process.)
from tests.workshop.test_sheets import load
from tests.world.delving import MIGHTY, Delver
from world.models import Chronicle, Run, Sighting


@pytest.fixture
def draft(db):
    return make_adventure(published=False)


@pytest.fixture(autouse=True)
def one_dungeon(monkeypatch):
    """Every playtest has the same seed."""
    monkeypatch.setattr(playtests, "secrets", SimpleNamespace(token_hex=lambda size: "seed"))


def unbeatable():
    monster = Monster.objects.get(name="Cellar Rat")
    monster.hp, monster.might = 1_000_000, 1000
    monster.save()
    return monster


def playtest(editor, row, **typed):
    response = edit(editor, row, _playtest="1", **typed)
    run = Run.objects.get(player=editor.player)
    assert response.url == run.get_absolute_url()
    return Delver(run.hero)


def test_an_adventure_is_published_only_once_it_can_be_finished(editor):
    story = {"name": "Errand", "premise": "Go.", "lair": "Shop", "ending": "Gone.", "art": "lair"}
    story |= {"master": unbeatable().pk, "region_rooms": 5}
    assert "it has no region" in text(
        submit(editor, url(Adventure, "add"), **story, published="on")
    )
    page = submit(editor, url(Adventure, "add"), **story).url
    errand, bat = Adventure.objects.get(name="Errand"), Monster.objects.get(name="Lodger Bat")
    lane = {"name": "Lane", "art": "grove", "dragon": bat.pk, "monster_slots-0-monster": bat.pk}
    adding = f"{url(Region, 'add')}?adventure={errand.pk}&position=1"
    assert adding in text(editor.get(page))
    assert submit(editor, adding, **lane).url == page
    assert "no class got past Cellar Rat at depth 7" in text(edit(editor, errand, published="on"))
    with pytest.raises(Rejected, match="no class got past Cellar Rat"):
        load(adventures="name,published\nErrand,1")
    assert len(terms.published(snapshot.current())) == 1
    edit(editor, errand, published="on", master=bat.pk)
    assert len(terms.published(snapshot.current())) == 2


def test_its_form_has_a_whole_link_and_no_cross_that_deletes_its_master(editor, draft):
    page = text(editor.get(url(Adventure, "change", draft.pk)))
    assert f"http://testserver/dungeon/adventure/{draft.pk}/" in page
    assert "delete-related" not in page


def test_no_later_edit_leaves_a_published_adventure_unwinnable(editor):
    voyage, rat = make_adventure(), Monster.objects.get(name="Cellar Rat")
    why = "“Voyage” is published, and could no longer be finished: no class got past Cellar Rat"
    assert why in text(edit(editor, rat, hp=1_000_000, might=1000))
    with pytest.raises(Rejected, match=why):
        load(monsters="name,hp,might\nCellar Rat,1000000,1000")
    assert Monster.objects.get(pk=rat.pk).hp == rat.hp
    assert edit(editor, rat, hp=rat.hp + 1).status_code == 302

    act(editor, Adventure, "retire", [voyage])
    assert edit(editor, rat, hp=1_000_000, might=1000).status_code == 302
    assert "cannot be published" in text(act(editor, Adventure, "restore", [voyage]))
    assert Adventure.objects.get(pk=voyage.pk).retired


def test_a_host_is_told_of_an_edit_that_leaves_the_shipped_dungeon_unwinnable(editor):
    replay, standard = reverse("workshop:replay"), Pacing.objects.get()
    assert replay not in text(editor.get(edit(editor, Format.objects.first(), clock=9).url))
    assert replay in text(act(editor, Relic, "retire", [Relic.objects.get(name="Saucer")]))
    assert replay in text(upload(editor, b"name,hp\nCellar Rat,99", editor.get(IMPORT)))
    saved = edit(editor, standard, health_growth=100, might_growth=100)
    assert replay in text(editor.get(saved.url))
    assert "“The Dragon Master” cannot be finished as it is now" in text(editor.get(replay))


def test_so_is_one_who_imports_it_from_the_command_line(db, tmp_path, monkeypatch):
    monkeypatch.setattr("dragons.workshop.management.commands.catalog.warning", winnable.warning)
    (path := tmp_path / "pacing.csv").write_text(
        "name,health_growth,might_growth\nStandard,100,100"
    )
    call_command("catalog", "import", path, stdout=io.StringIO(), stderr=(said := io.StringIO()))
    assert "no class got past" in said.getvalue()


def test_an_edit_is_played_in_no_transaction(editor, monkeypatch):
    make_adventure()
    depths, outside = [], len(connection.atomic_blocks)
    monkeypatch.setattr(rehearsals, "impasse", lambda _: depths.append(connection.atomic_blocks[:]))
    edit(editor, Monster.objects.get(name="Cellar Rat"), hp=77)
    act(editor, Relic, "retire", [Relic.objects.get(name="Single Feather")])
    load(monsters="name,hp\nCellar Rat,78")
    assert [len(each) for each in depths] == [outside] * 3


def test_a_save_that_finds_the_lab_busy_keeps_what_was_typed(editor, monkeypatch):
    make_adventure()
    rat = Monster.objects.get(name="Cellar Rat")
    monkeypatch.setattr(measuring, "PATIENCE", 0)
    with measuring.bench():
        response = edit(editor, rat, hp=77)
    assert "The lab is busy" in text(response)
    assert as_shown(response)["hp"] == ["77"]
    assert Monster.objects.get(pk=rat.pk).hp == rat.hp


def test_it_is_played_again_after_an_edit_to_any_common_row_that_it_uses(db):
    make_adventure(common_regions=True)
    today = snapshot.current()

    def played_again(**edit):
        return [each.name for each in winnable.affected(today, replace(today, **edit))]

    for table, used in (("classes", 1), ("items", 1), ("regions", 1), ("formats", 0)):
        rows = {pk: replace(row, name="Other") for pk, row in getattr(today, table).items()}
        assert played_again(**{table: rows}) == ["Voyage"] * used
    assert played_again(pacing=replace(today.pacing, might_growth=100)) == ["Voyage"]


def test_an_adventures_pacing_never_becomes_the_worlds(editor):
    standard = Pacing.objects.get()
    make_adventure(published=False, pacing=Pacing.objects.create(name="Calm", starting_gold=999))
    why = "“Voyage” cannot have “Calm” as its own pacing"
    assert why in text(act(editor, Pacing, "retire", [standard]))
    assert why in text(act(editor, Pacing, "delete_selected", [standard], post="yes"))
    with pytest.raises(Rejected, match=f"row 2.*{why}"):
        load(pacing="name,retired\nStandard,1")
    assert snapshot.current().pacing.starting_gold == standard.starting_gold


@pytest.mark.parametrize(
    ("sheets", "why"),
    [
        ({"rooms": "name,adventure,depth\nx,Voyage,8"}, "depth 8 is past the end"),
        ({"rooms": "name,adventure,depth\nx,Voyage,5"}, "the room of a region's boss"),
        ({"rooms": "name,adventure,depth\nx,Voyage,3\ny,Voyage,3"}, "another room is fixed"),
        ({"rooms": "name,adventure,depth,monster\nx,Voyage,3,Inkblot"}, "only if its kind"),
        ({"regions": "name,retired\nQuay,1"}, "it has no region"),
        ({"relics": "name,adventure\nGuilty Conscience,Voyage"}, "belongs to the adventure"),
    ],
)
def test_what_would_spoil_a_published_adventure_is_refused(db, sheets, why):
    make_adventure()
    with pytest.raises(Rejected, match=why):
        load(**sheets)


def test_a_playtest_of_an_event_has_a_hero_who_can_take_its_choices(editor, draft):
    event = Event.objects.create(name="Toll", adventure=draft, art="props/door", text="Halt.")
    needs = {"needs_attribute": "dexterity", "needs_score": 30, "needs_style": 0.9}
    Choice.objects.create(name="Dodge", event=event, blurb="So.", **needs)
    Choice.objects.create(name="Wave", event=event, blurb="So.", needs_relic=Relic.objects.first())
    me = playtest(editor, event, text="Stop.")
    assert "Stop." in me.page()
    options = room_events.options(me.place.route, me.run.depth, me.hero)
    assert [option.obstacle for option in options] == ["", ""]
    assert "Quay" in me.page(f"/dungeon/{me.pk}/map/")


def test_a_playtest_counts_for_nothing_and_leaves_nothing(editor, draft):
    assert playtest(editor, draft).run.depth == 1
    first = playtest(editor, Region.objects.get(name="Quay"))
    first.open()
    me = playtest(editor, draft, **{"playtest-depth": 7})
    assert not Battle.objects.filter(finished=False)
    assert me.hero.level > 1
    assert [door.kind for door in me.place.doors()] == ["master"]
    me.set(**MIGHTY)
    me.walk()
    assert draft.ending in me.page()
    assert "in the hall of fame" not in me.page()
    assert [*Chronicle.objects.all(), *Sighting.objects.all(), *Hero.objects.lasting()] == []
    assert "In the dungeon" not in me.page(reverse("profile", args=[me.player.pk]))
    assert editor.post(reverse("end-playtest")).url == url(Adventure, "change", draft.pk)
    assert not Hero.objects.all()
    edit(editor, draft, _playtest="1", **{"playtest-depth": 8})
    assert "ends at depth 7" in text(editor.get(url(Adventure, "change", draft.pk)))


def test_deleting_a_draft_ends_its_playtest_and_no_other(editor, host, draft):
    other = playtest(host, Adventure.objects.exclude(pk=draft.pk).get())
    playtest(editor, draft).open()
    page = url(Adventure, "delete", draft.pk)
    assert "An editor's playtest" in text(editor.get(page))
    editor.post(page, {"post": "yes"})
    assert not Adventure.objects.filter(pk=draft.pk)
    assert not Battle.objects.filter(finished=False)
    assert list(Run.objects.all()) == [other.run]
    Delver()
    assert "players' heroes" in text(editor.get(url(Adventure, "delete", other.run.adventure_id)))


def test_the_lab_gives_a_drafts_win_rate_and_where_it_kills(editor, draft):
    FixedRoom.objects.create(name="x", adventure=draft, depth=2, kind="fight", monster=unbeatable())
    Adventure.objects.exclude(pk=draft.pk).get().delete()
    tried = edit(editor, draft, _try="quick").context
    [(_, wins, _, overview)] = editor.get(
        reverse("workshop:lab-part", args=["adventures"])
    ).context["adventures"]
    assert {row.readings["Wins"].typed.value for row, _ in tried["rows"]} == {wins.value} == {0}
    for [each] in (tried["deaths"], overview):
        assert (each.killer, each.first, each.last, each.share.value) == ("Cellar Rat", 2, 2, 1)


def test_the_example_imports_and_can_be_deleted_with_all_that_is_its_own(editor):
    before = snapshot.current()
    call_command("catalog", "import", "docs/example-adventure", stdout=io.StringIO())
    example = named(snapshot.current().adventures, "Pieces of Seven")
    assert example in terms.published(snapshot.current())
    editor.post(url(Adventure, "delete", example.id), {"post": "yes"})
    after = snapshot.current()
    for table in ("adventures", "regions", "events", "choices", "relics", "clerks", "rooms"):
        assert getattr(after, table) == getattr(before, table)
