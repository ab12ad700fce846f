"""A duel that is the best of three."""

import pytest

from battles import finisher, starts
from battles.arena import challenges
from battles.live.screen import Screen
from battles.match import REST_SECONDS, load, load_by_code
from battles.models import Battle
from battles.series import Series
from dragons.heroes import deleting
from dragons.heroes.models import Hero
from dragons.rules.combat.fight import TIMEOUT, Outcome
from tests.battles import offline
from tests.factories import format_id, make_duel, make_hero


def end(match, winner):
    """The game as it ended, and the one that follows it."""
    finisher.cut_short(match.battle.code, Outcome("surrender", winner))
    ended = load_by_code(match.battle.code)
    return ended, ended.battle.rematch and load_by_code(ended.battle.rematch)


@pytest.mark.parametrize(
    ("games", "winner"),
    [
        ([0, 0], 0),
        ([0, 1, 1], 1),
        ([1, 0, 0], 0),
        ([None, 1, None], 1),
        ([0, None, 1], None),
        ([None, None, None], None),
    ],
)
def test_a_series_ends_once_the_leader_cannot_be_caught(games, winner):
    *earlier, last = (Outcome("knockout", side) for side in games)
    series = Series(3)
    for game in earlier:
        assert series.outcome(game) is None
        series = series.after(game)
    assert series.outcome(last).winner == winner


def test_the_next_game_holds_its_heroes_until_the_series_is_won(db, client):
    host, guest = make_hero(), make_hero("Atreus")
    client.force_login(host.player)
    link = client.post("/challenges/", {"format": format_id("Arena"), "series": "on"}).url
    assert "Arena duel, best of 3" in client.get(link).text
    heroes = Hero.objects.filter(pk__in=[host.pk, guest.pk])
    first, second = end(load(challenges.join(link.split("/")[2], guest).battle), 0)
    assert {hero.battle_code for hero in heroes.all()} == {second.battle.code}
    assert second.setup.fighters == first.setup.fighters
    assert second.battle.seed != first.battle.seed
    assert "Rematch" not in (page := Screen(first).page(host.player_id))
    assert "leads <b>1–0</b>" in page
    assert "Game 2 of 3 <b>0–1</b>" in Screen(second).page(guest.player_id)

    third, none = end(end(second, 1)[1], 1)
    assert not none
    assert f"{guest.player.name}</bdi> wins the series <b>2–1</b>" in Screen(third).page(None)
    assert {hero.battle_code for hero in heroes.all()} == {""}
    again = starts.rematch(third)
    assert (again.setup.series, again.conversation) == (Series(3), first.page)


@pytest.mark.parametrize("listed", [False, True])
def test_every_game_is_as_private_as_the_first(db, listed):
    _, second = end(make_duel("Arena", games=3, listed=listed), 0)
    assert second.battle.listed == listed


def test_whoever_stays_away_from_a_later_game_loses_the_series(db):
    _, second = end(make_duel("Arena", games=3), 0)
    offline.play(second, TIMEOUT, 0)
    assert offline.finish(second).outcome == Outcome("timeout", 1)
    assert "wins the series by default" in Screen(second).page(None)
    assert Battle.objects.count() == 2


def test_a_later_games_clock_does_not_run_while_the_last_ending_is_shown(db):
    first = make_duel("Arena", games=3)
    whole = first.deadline() - first.began
    _, second = end(first, 0)
    assert second.deadline() - second.began == pytest.approx(whole + REST_SECONDS)


def test_a_series_is_over_if_someone_never_comes_or_leaves_the_game(db):
    unmet, leaver = make_duel("Arena", games=3), make_hero()
    offline.play(unmet, TIMEOUT, 0)
    assert offline.finish(unmet).outcome == Outcome("abandoned")
    make_duel("Arena", (leaver, make_hero()), games=3)
    deleting.delete(leaver.player)
    assert not Battle.objects.filter(finished=False).exists()
