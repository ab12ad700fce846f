from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.urls import reverse

from dragons import workers
from dragons.catalog import snapshot
from dragons.catalog.admin import lab
from dragons.catalog.lab import measuring, overview
from dragons.catalog.models import HeroClass, Item, Kit, Monster, Move, Perk, Region
from tests.catalog.forms import edit, submit, url


@pytest.fixture(autouse=True)
def few_fights(monkeypatch):
    """A fixed number of seeded fights in this process, in place of as many as there is time for."""

    def exactly(count):
        monkeypatch.setattr(measuring, "FEWEST", count)
        monkeypatch.setattr(measuring, "MOST", count)

    exactly(2)
    monkeypatch.setattr(workers, "pool", lambda: ThreadPoolExecutor(1))
    return exactly


def tried(response):
    return [comparison.readings for comparison, _ in response.context["rows"]]


def test_a_dragon_typed_stronger_is_seen_to_win_and_nothing_is_saved(editor, few_fights):
    few_fights(30)
    before = snapshot.current()
    results = tried(edit(editor, Monster.objects.get(name="Drogon"), hp=5000, _try="quick"))
    assert len(results) == HeroClass.objects.count()
    for readings in results:
        wins = readings["Wins"]
        assert wins.typed.value == 0 < wins.typed.margin
        assert wins.today.value > 0.8
        assert (wins.shift, readings["Rounds"].shift) == ("down", "up")
    assert snapshot.read() == before


def test_no_transaction_is_held_while_the_lab_fights(editor, monkeypatch):
    depths, pool = [], workers.pool
    monkeypatch.setattr(
        workers, "pool", lambda: depths.append(len(connection.atomic_blocks)) or pool()
    )
    edit(editor, Monster.objects.get(name="Drogon"), _try="quick")
    assert depths == [len(connection.atomic_blocks)]


@pytest.mark.parametrize("model", [Move, HeroClass, Kit, Perk, Item, Monster])
def test_an_untouched_form_gives_todays_figures_exactly(editor, model):
    results = tried(edit(editor, model.objects.order_by("id").first(), _try="quick"))
    assert results
    assert all(each.typed == each.today for readings in results for each in readings.values())


def test_a_new_move_is_tried_on_heroes_beside_the_same_heroes_without_it(editor):
    for readings in tried(submit(editor, url(Move, "add"), name="doom", power=1000, _try="quick")):
        assert readings["Rounds"].typed.value < readings["Rounds"].today.value
    assert not Move.objects.filter(name="doom").exists()


def test_a_new_class_has_no_figures_for_today(editor):
    address = f"{url(HeroClass, 'add')}?copy={HeroClass.objects.first().pk}"
    assert {each["Wins"].today for each in tried(submit(editor, address, _try="quick"))} == {None}


def test_values_that_could_not_be_saved_are_not_tried(editor):
    byte = Move.objects.get(name="byte")
    assert b"Accuracy: Ensure" in edit(editor, byte, accuracy=250, _try="quick").content
    assert b"90% at most" in edit(editor, byte, effect="guard", power=99, _try="quick").content


def test_the_overview_shows_a_killer_a_short_dungeon_and_a_useless_move(editor, monkeypatch):
    monkeypatch.setattr(overview, "DEEPEST", 10)
    monkeypatch.setattr(overview, "MOST_ROWS", 6)
    monkeypatch.setattr(overview, "TESTING_DEPTHS", range(2, 5))
    killer = Region.objects.order_by("position").first().dragon
    Monster.objects.filter(pk=killer.pk).update(hp=100_000, might=1000)
    tickle = Move.objects.create(name="tickle", power=1, accuracy=1)
    HeroClass.objects.get(name="Warrior").move_slots.create(move=tickle)
    assert b"lab/heat/" in editor.get(reverse("workshop:lab")).content
    heat, survival, moves = (
        editor.get(reverse("workshop:lab-part", args=[name])).context for name in lab.PARTS
    )
    [squares] = [squares for monster, _, squares in heat["map"].rows if monster.id == killer.pk]
    assert {(square.wins.value, square.heat) for square in squares} == {(0, 5)}
    assert max(depth for curve, *_ in survival["curves"] for depth in curve.depths) == 10
    assert "tickle" in [use.move.name for use in moves["rare"]]


def test_the_margin_of_a_few_values_is_students():
    assert measuring.mean([1, 2, 3, 4, 5]).margin == pytest.approx(1.963, abs=0.01)
