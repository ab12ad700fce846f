import time
from concurrent.futures import Executor, Future

import pytest
from django.db import connection
from django.urls import reverse
from msgspec.structs import replace

from dragons import workers
from dragons.catalog import snapshot
from dragons.catalog.models import (
    Effect,
    HeroClass,
    Item,
    Kit,
    Monster,
    Move,
    Pacing,
    Passive,
    Perk,
    Region,
    Relic,
    Status,
)
from dragons.catalog.tables import SHEETS, TABLES
from dragons.rules.content import offered
from dragons.rules.refusal import Refused
from dragons.rules.simulate import delves
from dragons.workshop.admin import lab
from dragons.workshop.lab import comparing, measuring, overview, picks, strongest, trials
from dragons.workshop.lab.matchmaker import Careers, Matchmaker
from tests.workshop.forms import edit, submit, text, url


class InThisThread(Executor):
    def submit(self, work, *arguments):
        (future := Future()).set_result(work(*arguments))
        return future


@pytest.fixture(autouse=True)
def few_fights(monkeypatch):
    """A fixed number of seeded fights in this process, in place of as many as there is time for."""

    def exactly(count):
        monkeypatch.setattr(measuring, "FEWEST", count)
        monkeypatch.setattr(measuring, "MOST", count)

    exactly(2)
    monkeypatch.setattr(workers, "pool", InThisThread)
    monkeypatch.setattr(measuring, "BUDGET", 600)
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


@pytest.mark.parametrize(
    ("model", "typed"),
    [
        (Effect, {"when": "hit", "action": "damage", "target": "foe", "amount": 500}),
        (Status, {"adjective": "doomed", "taken": 200, "damage": 200}),
    ],
)
def test_a_new_status_or_effect_is_tried_on_heroes_who_are_given_it(editor, model, typed):
    page = submit(editor, url(model, "add"), name="doom", _try="quick", **typed)
    assert "Players would read" in text(page)
    results = tried(page)
    assert len(results) == HeroClass.objects.count()
    assert all(each["Rounds"].typed.value <= each["Rounds"].today.value for each in results)
    assert any(each["Rounds"].typed.value < each["Rounds"].today.value for each in results)


def test_a_new_class_has_no_figures_for_today(editor):
    address = f"{url(HeroClass, 'add')}?copy={HeroClass.objects.first().pk}"
    assert {each["Wins"].today for each in tried(submit(editor, address, _try="quick"))} == {None}


def test_values_that_could_not_be_saved_are_not_tried(editor):
    byte = Move.objects.get(name="byte")
    assert b"Accuracy: Ensure" in edit(editor, byte, accuracy=250, _try="quick").content
    assert b"90% at most" in edit(editor, byte, stance="guard", power=99, _try="quick").content


@pytest.mark.slow
def test_the_overview_shows_a_killer_a_short_dungeon_and_a_useless_move(editor, monkeypatch):
    monkeypatch.setattr(overview, "MOST_ROWS", 6)
    monkeypatch.setattr(overview, "TESTING_DEPTHS", range(2, 5))
    killer = Region.objects.order_by("position").first().dragon
    Monster.objects.filter(pk=killer.pk).update(hp=100_000, might=1000)
    # A feeble move that is free has its use against a guard.
    tickle = Move.objects.create(name="tickle", power=1, mana=1000)
    HeroClass.objects.get(name="Warrior").move_slots.create(move=tickle)
    assert b"lab/heat/" in editor.get(reverse("workshop:lab")).content
    heat, survival, moves = (
        editor.get(reverse("workshop:lab-part", args=[name])).context
        for name in ("heat", "survival", "moves")
    )
    [squares] = [squares for monster, _, squares in heat["map"].rows if monster.id == killer.pk]
    assert {(square.wins.value, square.heat) for square in squares} == {(0, 5)}
    assert max(depth for curve, *_ in survival["curves"] for depth in curve.depths) == 10
    assert "tickle" in [use.move.name for use in moves["rare"]]


@pytest.mark.parametrize(("forks", "depths"), [(True, [10, 20, 20]), (False, [10, 20, 30])])
def test_a_monster_is_tried_where_a_run_can_first_meet_it(db, forks, depths):
    catalog = snapshot.current()
    [adventure] = catalog.adventures.values()
    catalog = replace(catalog, adventures={adventure.id: replace(adventure, forks=forks)})
    maker = Matchmaker(catalog, Careers(catalog, None))
    assert [maker.depth_of(region.dragon) for region in offered(catalog.regions)[:3]] == depths


def test_the_survival_chart_ends_where_the_winners_do(editor, monkeypatch):
    monkeypatch.setattr(trials, "run", lambda *_: {trials.DEPTH: 32, trials.WINS: True})
    page = editor.get(reverse("workshop:lab-part", args=["survival"]))
    for _, points, shares in page.context["curves"]:
        assert [share.value for share in shares] == [1, 1, 1]
        assert points.endswith(f"{lab.CHART_WIDTH}.0,0.0")


def test_the_overview_names_the_picks_that_are_too_strong_or_never_taken(editor, monkeypatch):
    monkeypatch.setattr(picks, "DEPTHS", (3,))
    monkeypatch.setattr(picks, "MOST_CLASSES", 1)
    Relic.objects.create(name="Philosopher's Brick", melee=500, protection=1, leech=100)
    Relic.objects.create(name="Lead Balloon", melee=-20)
    page = editor.get(reverse("workshop:lab-part", args=["picks"]))
    words = {verdict.name: verdict.word for verdict in page.context["odd"]}
    assert (words["Philosopher's Brick"], words["Lead Balloon"]) == ("too strong", "never taken")
    assert {verdict.model for verdict in page.context["usual"]} == {"relic", "move", "event"}


def test_the_margin_of_a_few_values_is_students():
    assert measuring.mean([1, 2, 3, 4, 5]).margin == pytest.approx(1.963, abs=0.01)


# For each table, a row and an edit of it that must show.
TELLING = {
    "moves": ({"name": "byte"}, {"power": 500, "priority": 5}),
    "statuses": ({"name": "bleed"}, {"damage": 200, "dealt": -100}),
    "effects": ({"name": "mend"}, {"amount": 100}),
    "classes": ({"name": "Warrior"}, {"hp": 1}),
    "kits": ({"name": "Champion"}, {"hp": 1}),
    "passives": ({"name": "Long Memory"}, {"health": 1000}),
    "loadouts": ({"name": "The Doorstop"}, {"passive": ""}),
    "perks": ({"name": "Thick Skin"}, {"health": 1000}),
    "relics": ({"name": "Lucky Sock"}, {"melee": 500}),
    "upgrades": ({"name": "heavy"}, {"power": 300}),
    "traits": ({"name": "Spiny"}, {"retired": "on"}),
    "items": ({"name": "Health Potion"}, {"heals": 1}),
    "monsters": ({"name": "Cellar Rat"}, {"hp": 5000}),
    "regions": ({"position": 2}, {"position": 4}),
    "clerks": ({"trade": "Peddler"}, {"retired": "on"}),
    "formats": ({"name": "Classic"}, {"health_factor": 5}),
    "pacing": ({}, {"might_growth": 100}),
    "events": ({"name": "An Honest Mimic"}, {"retired": "on"}),
    "choices": ({"name": "Reach in anyway"}, {"needs_style": 1}),
    "adventures": ({}, {"regions": 1}),
    "rooms": ({}, {"kind": "elite"}),
    "difficulties": ({"position": 1}, {"setting": "might_growth", "change": 300}),
    "twists": ({"name": "Payday"}, {"setting": "might_growth", "change": 300}),
}
NOT_EXERCISED = "These fights did not exercise your change"


@pytest.fixture
def short_trials(monkeypatch):
    monkeypatch.setattr(comparing, "MOST_MATCHUPS", 1)
    monkeypatch.setattr(delves, "DEEPEST", 12)


@pytest.mark.parametrize("name", [name for name in SHEETS if name != "achievements"])
@pytest.mark.slow
def test_a_trial_exercises_the_edited_row_or_says_that_it_did_not(
    editor, effects, unshipped, short_trials, name
):
    which, typed = TELLING[name]
    row = TABLES[name].model.objects.get(**which)
    page = edit(editor, row, **typed, _try="quick")
    assert NOT_EXERCISED not in text(page)
    assert any(each.typed != each.today for each in tried(page)[0].values())
    if name != "choices":  # Whose dice follow from their names.
        page = text(edit(editor, row, name="Renamed", _try="quick"))
        assert NOT_EXERCISED in page or "these are today's figures" in page


def test_a_price_or_a_move_that_no_one_picks_is_said_to_be_untried(editor, short_trials):
    for page in (
        edit(editor, Item.objects.get(name="Sword"), price=1, _try="quick"),
        submit(editor, url(Move, "add"), name="dream", power=900, mana=1000, _try="quick"),
    ):
        assert NOT_EXERCISED in text(page)


@pytest.mark.slow
def test_the_lab_searches_for_loadouts_and_links_to_each(editor, monkeypatch):
    monkeypatch.setattr(strongest, "MOST_CLASSES", 1)
    monkeypatch.setattr(strongest, "MOST_DUELS", 100)
    Passive.objects.filter(name="Short Temper").update(health=1000)
    page = editor.get(reverse("workshop:lab-part", args=["loadouts"]))
    best = page.context["search"].finalists[0]
    assert best.passive == "Short Temper"
    assert reverse("loadout", args=[best.code]) in page.text


def test_a_new_row_of_pacing_is_tried_as_if_it_were_in_play(editor, short_trials):
    page = submit(editor, url(Pacing, "add"), name="Cruel", might_growth=100, _try="quick")
    depth = tried(page)[0]["Depth reached"]
    assert depth.typed.value < depth.today.value


def endless(seed):
    while True:
        time.sleep(0.001)


def test_the_budget_stops_a_fight_that_would_never_end():
    [[quick]] = measuring.Bench(InThisThread(), 600).measure([[lambda seed: {"Rounds": 1}]], 0.1)
    assert quick == [{"Rounds": 1}] * 2
    assert measuring.Bench(InThisThread(), 0.1).measure([[endless]] * 2, 0.1) == [[], []]
    with pytest.raises(Refused, match="take too long"):
        measuring.Bench(InThisThread(), 0.05).each(endless, [1, 2])


def test_a_lab_that_is_out_of_time_says_so_and_goes_on_to_its_next_part(editor, monkeypatch):
    monkeypatch.setattr(measuring, "BUDGET", 0)
    monkeypatch.setattr(lab, "QUICK", 0)
    assert "take too long" in text(edit(editor, Kit.objects.first(), _try="quick"))
    page = text(editor.get(reverse("workshop:lab-part", args=["survival"])))
    assert "Survival by depth" in page
    assert "take too long" in page
    assert "lab/adventures/" in page
