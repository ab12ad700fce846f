import pytest
from django.contrib import admin
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.db.models import Q
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from dragons.catalog import snapshot, soundness
from dragons.catalog.draft import Draft
from dragons.catalog.models import (
    Achievement,
    Choice,
    Event,
    Format,
    HeroClass,
    Item,
    Kit,
    Loadout,
    Monster,
    Move,
    Pacing,
    Region,
    Revision,
)
from dragons.catalog.tables import SHEETS, TABLES
from dragons.workshop.admin import retiring
from tests.factories import make_adventure, make_hero
from tests.workshop.forms import act, as_shown, edit, queries, submit, text, url
from tests.world.delving import Delver
from world import daily

IMPORT = "/admin/import/"


def copy(row, name):
    row.pk, row.name, row._state.adding = None, name, True
    row.save()
    return row


@pytest.mark.parametrize("name", SHEETS)
def test_a_tables_list_and_forms_open_in_a_constant_number_of_queries(
    editor, effects, unshipped, name
):
    table = TABLES[name]
    row = table.model.objects.first()
    pages = [url(table.model, page) for page in ("changelist", "add")]
    pages.append(url(table.model, "change", row.pk))
    editor.get(pages[-1])
    before = [queries(editor, page) for page in pages]
    for number in range(3):
        twin = table.model.objects.get(pk=row.pk)
        if table.model is Kit:
            twin.hero_class = copy(HeroClass.objects.first(), f"A{number}")
        copy(twin, f"A{number}")
        for listing in table.listings:
            target = {listing.target: listing.model.objects.all()[number]}
            for owner in (row, twin):
                listing.slot.objects.create(owner=owner, **target, **listing.where)
    assert [queries(editor, page) for page in pages] == before


@pytest.mark.parametrize(
    ("model", "which", "typed", "reason"),
    [
        (Move, {"name": "byte"}, {"accuracy": 250}, "less than or equal to 100"),
        (Move, {"name": "byte"}, {"stance": "guard", "power": 95}, "blocks 90% at most"),
        (Move, {"name": "byte"}, {"name": "Tail  Lash"}, "Another row has this name"),
        (Item, {"type": "clothes"}, {"style": 2}, "less than or equal to 1"),
        (Item, {"type": "scroll"}, {"teaches": ""}, "needs a spell to teach"),
        (Item, {"type": "weapon"}, {"damage": 0}, "needs some damage"),
        (Move, {"name": "heal"}, {"interrupts": "on"}, "only an attack hits a foe"),
        (Monster, {"name": "Drogon"}, {"move_slots-0-enraged": "on"}, "ignore its “enraged moves”"),
        (Monster, {"name": "Drogon"}, {"tactic": "brute"}, "picks its moves himself"),
        (Monster, {"name": "Inkblot"}, {"min_level": 5}, "would ignore its “min level”"),
        (Item, {"type": "ration"}, {"heals": 5}, "only a potion is drunk"),
        (Item, {"type": "potion"}, {"strength": 5}, "it cannot be worn"),
        (Item, {"type": "shield"}, {"damage": 5}, "it is not a weapon"),
        (Item, {"type": "clothes"}, {"durability": 5}, "only weapons and armor wear out"),
        (Pacing, {}, {"retired": "on"}, "at least one row of pacing"),
        (Monster, {"name": "Drogon"}, {"art": "teapot"}, "needs one of these pictures"),
        (Monster, {"name": "Drogon"}, {"min_level": 999}, "max level below its min"),
        (Monster, {"name": "Drogon"}, {"colour": "red"}, "Write a colour like"),
        (Move, {"name": "frost bolt"}, {"mana": 5}, "“Magician” needs an attack that it can"),
        (
            HeroClass,
            {"name": "Warrior"},
            {"move_slots-0-DELETE": "on", "move_slots-1-DELETE": "on"},
            "“Warrior” needs an attack",
        ),
        (Region, {}, {f"monster_slots-{n}-DELETE": "on" for n in range(20)}, "needs a monster"),
    ],
)
def test_a_value_that_would_break_the_game_is_refused_with_the_reason(
    editor, model, which, typed, reason
):
    before = snapshot.current()
    assert reason in text(edit(editor, model.objects.filter(**which).first(), **typed))
    assert snapshot.read() == before


def test_the_last_dragon_cannot_be_retired_by_form_or_in_bulk(editor):
    dragons = Monster.objects.filter(role="dragon")
    assert "at least one dragon" in text(act(editor, Monster, "retire", dragons))
    assert not dragons.filter(retired=True).exists()
    dragons.exclude(name="Drogon").update(role="monster")
    assert "at least one dragon" in text(edit(editor, dragons.get(), retired="on"))


def test_two_editors_cannot_retire_the_last_dragons_between_them(db):
    dragons, judged = Monster.objects.filter(role="dragon"), Draft()
    dragons.exclude(name="Drogon").update(role="monster")
    Revision.bump()
    with pytest.raises(soundness.Unsound), soundness.checked_transaction(judged):
        dragons.update(retired=True)
    assert not dragons.get().retired


def test_the_last_format_cannot_be_deleted_alone_or_in_bulk(editor):
    response = act(editor, Format, "delete_selected", Format.objects.all(), post="yes")
    assert "at least one format" in text(response)
    act(editor, Format, "delete_selected", Format.objects.exclude(name="Epic"), post="yes")
    delete = url(Format, "delete", Format.objects.get().pk)
    assert "at least one format" in text(editor.post(delete, {"post": "yes"}, follow=True))
    assert Format.objects.get().name == "Epic"
    assert not admin.models.LogEntry.objects.filter(object_repr="Epic").exists()


def test_a_class_in_use_is_retired_not_deleted_and_its_players_stay_unnamed(editor):
    ranger = HeroClass.objects.get(name="Ranger")
    make_hero("Secretive", "Ranger")
    page = text(editor.post(url(HeroClass, "delete", ranger.pk), {"post": "yes"}))
    assert "retired, not deleted" in page
    assert "Secretive" not in page
    act(editor, HeroClass, "retire", [ranger])
    assert snapshot.current().classes[ranger.pk].retired
    act(editor, HeroClass, "restore", [ranger])
    assert not snapshot.current().classes[ranger.pk].retired


def test_an_edit_reaches_the_game_at_once_and_its_history_keeps_the_old_value(editor):
    byte = Move.objects.get(name="byte")
    assert snapshot.current().moves[byte.pk].power == 4
    assert edit(editor, byte, power=7).status_code == 302
    assert snapshot.current().moves[byte.pk].power == 7
    assert "power: 4 -> 7" in text(editor.get(url(Move, "history", byte.pk)))


def test_a_duplicate_has_the_originals_numbers_and_moves(editor):
    drogon = Monster.objects.get(name="Drogon")
    submit(editor, f"{url(Monster, 'add')}?copy={drogon.pk}")
    monsters = snapshot.current().monsters
    twin = monsters[Monster.objects.get(name="Drogon (copy)").pk]
    assert (twin.hp, twin.look, twin.moves) == (100, drogon.look, monsters[drogon.pk].moves)


def test_an_import_is_previewed_and_then_applied(editor):
    def send(content, **button):
        file = SimpleUploadedFile("mine.csv", content)
        return text(editor.post(f"{IMPORT}?table=moves", {"files": file, **button}, follow=True))

    assert "<td>2</td><td>power</td>" in send(b"name,power\nbyte,0", apply="1")
    assert "<del>4</del> <ins>8</ins>" in send(b"name,power\nbyte,8")
    byte = Move.objects.get(name="byte")
    assert byte.power == 4
    assert "0 new, 1 changed" in send(b"name,power\nbyte,8", apply="1")
    assert "Imported: power: 4 -> 8" in text(editor.get(url(Move, "history", byte.pk)))


@pytest.mark.parametrize("name", ["catalog.csv", "monsters.csv", "monsters.xlsx"])
def test_a_download_uploaded_again_changes_nothing(editor, name):
    download = editor.get(reverse("workshop:export", args=name.split(".")))
    file = SimpleUploadedFile(download.filename, download.getvalue())
    assert "0 new, 0 changed" in text(editor.post(IMPORT, {"files": file}))


def test_staff_outside_the_group_can_neither_import_nor_export(editor):
    editor.player.groups.clear()
    for address in (IMPORT, "/admin/export/moves.csv"):
        assert editor.get(address).status_code == 403


def test_a_daily_keeps_no_unused_row_from_being_deleted_and_can_still_drop_it(editor):
    draft, item = make_adventure(published=False), Item.objects.get(name="Peacock Coat")
    Choice.objects.filter(item=item).delete()
    me = Delver(daily.start(make_hero().player).hero)
    for row in (draft, item):
        editor.post(url(type(row), "delete", row.pk), {"post": "yes"})
        assert not type(row).objects.filter(pk=row.pk)
    me.do("equip", thing=me.give(item.name))
    assert item.name in me.page(f"/hero/{me.pk}/")


def test_one_row_of_pacing_is_in_play_and_stays_until_another_can_take_over(editor):
    standard, before = Pacing.objects.get(), snapshot.current().pacing
    act(editor, Pacing, "delete_selected", [standard], post="yes")
    submit(editor, url(Pacing, "add"), name="Rich", starting_gold=999)
    page = text(editor.get(url(Pacing, "changelist")))
    assert "“Rich” is not in play: “Standard” is" in page
    assert page.count("icon-yes") == 1
    assert snapshot.current().pacing == before
    act(editor, Pacing, "retire", [standard])
    after = snapshot.current().pacing
    assert (after.starting_gold, after.region_growth) == (999, before.region_growth)


def test_a_confirmation_lists_just_what_will_be_deleted(editor):
    def listed(row):
        return editor.get(url(type(row), "delete", row.pk)).context["deleted_objects"]

    region, ranger = Region.objects.first(), HeroClass.objects.get(name="Ranger")
    assert listed(region) == [f"Region: {region}"]
    assert listed(Monster.objects.get(name="Drogon")) == ["Monster: Drogon"]
    doomed = [f"Kit: {ranger.kit}", *(f"Perk: {perk}" for perk in ranger.perk_set.all())]
    doomed += (f"Loadout: {each}" for each in Loadout.objects.filter(kit=ranger.kit))
    doomed += (f"Relic: {relic}" for relic in ranger.relic_set.all())
    doomed += (f"Achievement: {each}" for each in Achievement.objects.filter(hero_class=ranger))
    doomed += (f"Event: {event}" for event in Event.objects.filter(needs_class=ranger))
    own = Q(needs_class=ranger) | Q(event__needs_class=ranger)
    doomed += (f"Choice: {choice}" for choice in Choice.objects.filter(own))
    assert sorted(listed(ranger)) == sorted(["Class: Ranger", *doomed])
    editor.post(url(HeroClass, "delete", ranger.pk), {"post": "yes"})
    assert ranger.pk not in snapshot.current().classes


def test_what_stands_in_the_way_of_a_deletion_is_named_in_the_games_words(editor):
    def in_the_way(row):
        return editor.get(url(type(row), "delete", row.pk)).context["protected"]

    assert in_the_way(Move.objects.get(name="byte")) == ["the monster “Drogon”"]
    assert in_the_way(make_hero().hero_class) == [
        "players' heroes, or the rooms that they have found"
    ]


@pytest.mark.parametrize("action", ["retire", "delete_selected"])
def test_an_action_on_too_many_rows_is_refused(editor, monkeypatch, action):
    monkeypatch.setattr(retiring, "MAX_CHANGED", 1)
    page = act(editor, Format, action, Format.objects.all()[:2], post="yes")
    assert "Select at most 1 rows" in text(page)
    assert Format.objects.filter(retired=False).count() == 4


def upload(client, content, preview=None):
    """Preview a file, or apply it from its preview."""
    data = as_shown(preview) | {"apply": "1"} if preview else {}
    data["files"] = SimpleUploadedFile("monsters.csv", content)
    return client.post(IMPORT, data, follow=True)


def test_a_preview_an_export_and_a_confirmation_only_read(editor):
    editor.get(IMPORT)
    with CaptureQueriesContext(connection) as captured:
        preview = upload(editor, b"name,hp,art,speed,moves\nNewt,9,rat,9,byte\nDrogon,1,rat,1,gnaw")
        for action in ("export_csv", "delete_selected"):
            act(editor, Format, action, Format.objects.all())
    assert "1 new, 1 changed" in text(preview)
    # A transaction, which takes SQLite's write lock, would show here as a savepoint.
    assert {query["sql"].split()[0] for query in captured} == {"SELECT"}


def test_apply_does_not_undo_an_edit_made_since_the_preview(editor):
    content, drogon = b"name,hp,speed\nDrogon,100,61", Monster.objects.get(name="Drogon")
    preview = upload(editor, content)
    edit(editor, drogon, hp=130)
    again = upload(editor, content, preview)
    assert "since your preview" in text(again)
    assert "<del>130</del> <ins>100</ins>" in text(again)
    assert Monster.objects.values_list("hp", "speed").get(pk=drogon.pk) == (130, 60)
    edit(editor, drogon, might=11)  # The file says nothing of this.
    upload(editor, content, again)
    assert Monster.objects.values_list("hp", "speed", "might").get(pk=drogon.pk) == (100, 61, 11)


def test_apply_pressed_twice_imports_once_and_says_so_both_times(editor):
    preview = upload(editor, content := b"name,hp\nDrogon,101")
    for _ in range(2):
        assert "Imported: 0 new, 1 changed" in text(upload(editor, content, preview))
    assert admin.models.LogEntry.objects.count() == 1
