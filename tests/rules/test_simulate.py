import json
from concurrent.futures import ThreadPoolExecutor
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from dragons import workers
from dragons.rules.simulate import batches, duels
from tests.rules.factories import GUARD, SLASH, ann, bob, kit


def simulate(*words):
    call_command("simulate", *words, stdout=(out := StringIO()))
    return out.getvalue()


@pytest.fixture
def in_threads(db, monkeypatch):
    monkeypatch.setattr(workers, "pool", lambda urgent: ThreadPoolExecutor(2))


def test_batches_give_each_trial_its_own_seed_in_order_and_report_progress():
    done = []
    with ThreadPoolExecutor(3) as executor:
        seeds = batches.run(str, 7, 5, executor, done.append, size=3)
    assert (seeds, done) == ([f"5:{number}" for number in range(7)], [3, 6, 7])


def test_a_report_counts_wins_draws_rounds_and_picks():
    report = duels.simulate(duels.Side(bob(SLASH)), duels.Side(ann(SLASH)), 4)
    assert (report.a_wins, report.b_wins, report.draws, report.median_rounds) == (0, 1, 0, 5)
    assert (report.a_moves, report.median_health_left) == ({"slash": 1}, 0.2)
    assert duels.simulate(*[duels.Side(ann(GUARD), "random")] * 2, 1).draws == 1


def test_many_duels_between_a_few_veterans_claim_no_narrow_margin():
    assert duels.margin(0.5, 2000) == pytest.approx(0.022, abs=0.001)
    assert duels.margin(0.5, 10**6, drawn_from=40) == pytest.approx(duels.margin(0.5, 40), 0.001)
    alone, among = (duels.Side(bob(SLASH), peers=(bob(SLASH),) * n) for n in (0, 3))
    sure, unsure = (duels.simulate(side, duels.Side(ann(SLASH)), 20) for side in (alone, among))
    assert unsure.a_margin > 2 * sure.a_margin


def test_the_command_on_every_core_gives_what_the_same_seed_gives_on_one(catalog):
    words = "duel WARRIOR:Best magician:random --format arena --battles 30 --json --seed 4"
    printed = json.loads(simulate(*words.split()))
    sides = duels.Side(kit(catalog, "Warrior")), duels.Side(kit(catalog, "Magician"), "random")
    same, other = (duels.simulate(*sides, 30, seed) for seed in (4, 5))
    for key in ("a_wins", "b_wins", "draws", "median_rounds", "a_moves"):
        assert printed[key] == getattr(same, key)
    assert other != same


@pytest.mark.parametrize(
    ("words", "shown"),
    [
        (["duel", "ranger:greedy", "drogon:random"], "byte"),
        (["duel", "ranger:random", "warrior:greedy", "--format", "EPIC", "--level", "4"], "Epic"),
        (["raid", "--size", "2", "--elder", "old caldera", "--policy", "Attack"], "Old Caldera"),
        (["duel", "the doorstop:random", "ranger:random"], "spiked buckler"),
        (["duel", "any:random", "any:random", "--format", "lucky dip"], "A random loadout"),
        (["review", "--format", "classic"], "about 100%"),
    ],
)
def test_each_simulation_prints_a_table(in_threads, words, shown):
    assert shown in simulate(*words, "--battles", "5")


@pytest.mark.slow
def test_a_search_names_loadouts_that_a_duel_takes(in_threads):
    report = json.loads(simulate("loadouts", "--battles", "100", "--json"))
    best = report["finalists"][0]
    duel = json.loads(simulate("duel", best["code"], "ranger", "--battles", "2", "--json"))
    assert list(duel["a_moves"]) == list(best["moves"])
    assert best["code"] in simulate("loadouts", "--battles", "100")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (
            "duel bard:best ranger",
            "no class, monster or loadout named “bard”. Choose from: a",
        ),
        ("duel ranger:clever ranger", "no policy “clever”. Choose from: random"),
        ("duel ranger ranger --format blitz", "no format named “blitz”. Choose from: Arena"),
        ("duel ranger ranger --battles 0", "from 1 to 1,000,000"),
        ("duel ranger ranger --level 5", "Arena kits are the same at any level"),
        ("duel 1-1-1 ranger", "“1-1-1” is not a sound loadout"),
        ("duel 1-1-1 ranger --format epic", "needs a --format with kits"),
        ("loadouts --battles 5", "from 100 to 1,000,000"),
        ("raid --size 5", "from 2 to 4"),
        ("raid --elder Drogon", "no elder named “Drogon”"),
    ],
)
def test_bad_input_is_told_what_would_do(db, words, message):
    with pytest.raises(CommandError, match=message):
        simulate(*words.split())
