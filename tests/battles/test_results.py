import re
from datetime import date
from html import unescape

import pytest

from battles import finisher, starts
from battles.match import load
from battles.models import Battle, Result, Standing
from battles.modes import spars
from dragons.catalog import snapshot
from dragons.catalog.models import Monster, Move
from dragons.heroes import store
from dragons.heroes.models import Player
from dragons.rules.combat import engine
from dragons.rules.combat.endings import tell
from dragons.rules.combat.fight import MAX_ROUNDS, TIMEOUT, Outcome
from dragons.rules.heroes.sheet import limits_of
from dragons.rules.refusal import Refused
from tests.battles.offline import finish, play, play_out
from tests.factories import make_duel, make_hero

pytestmark = pytest.mark.django_db

REFERENCE = """\
Testino challenges Dragon Master to a battle.
Testino uses Kratos
Dragon Master uses Drogon
Drogon uses byte!
Hits Kratos and caused 4 damage
Kratos uses sword attack!
Hits Drogon and caused 40 damage
Drogon uses byte!
Hits Kratos and caused 4 damage
Kratos uses sword of death!
Hits Drogon and caused 60 damage
Kratos WINS! Their experience reached 60.0 points.
"""


def log_on_page(client, match):
    page = client.get(match.battle.get_absolute_url()).text
    log = page[page.index('role="log"') : page.index('<details class="fair"')]
    return [unescape(line) for line in re.findall(r"<p[^>]*>(.*?)</p>", log)]


def reloaded(match):
    return load(Battle.objects.get(pk=match.battle.pk))


def test_the_reference_battle_reads_line_for_line_on_the_page(client):
    for other in Monster.objects.filter(role="dragon").exclude(name="Drogon"):
        other.retired = True
        other.save()
    hero = make_hero(player=Player.objects.create_user("Testino"))
    match = spars.start_spar(hero.pk)
    match.battle.seed = "the reference"  # With which the sword of death hits.
    play(match, 0, 0)
    play(match, 1, 0)
    finish(match)

    assert log_on_page(client, match) == REFERENCE.splitlines()
    hero.refresh_from_db()
    assert (hero.experience, hero.battle_code) == (600, "")


def test_the_winner_gains_a_fifth_of_the_losers_experience_and_the_loser_nothing():
    winner, loser = make_hero(experience=3000, strength=3), make_hero(experience=1237)
    play_out(make_duel(heroes=(winner, loser)))
    for hero in (winner, loser):
        hero.refresh_from_db()
    assert (winner.experience, loser.experience) == (3247, 1237)
    assert dict(Result.objects.values_list("player", "verdict")) == {
        winner.player_id: "won",
        loser.player_id: "lost",
    }


def test_a_duel_starts_at_full_health_and_leaves_wounds_as_they_were():
    wounded = make_hero(health=7, mana=1)
    match = make_duel("Epic", (wounded, make_hero()))
    assert match.fight.states[0].health == 4 * 90
    play_out(match)
    wounded.refresh_from_db()
    assert (wounded.health, wounded.mana, wounded.died) == (7, 1, None)


def surrender_in_round(number, winner, loser):
    match = make_duel("Epic", (winner, loser))
    for _ in range(number - 1):
        play(match, 0, 0)
    record = finisher.cut_short(match.battle.code, Outcome("surrender", 0))
    winner.refresh_from_db()
    return record.payout.rewards[0]


@pytest.mark.parametrize(("number", "gained"), [(1, 0), (2, 0), (3, 100)])
def test_a_surrender_pays_only_from_round_three(number, gained):
    reward = surrender_in_round(number, make_hero(), make_hero())
    assert reward.gained == gained
    assert any(note.what == "too_early" for note in reward.notes) == (not gained)


def test_duels_pay_at_most_two_levels_a_day_and_say_so():
    farmer, victim = make_hero(), make_hero(experience=100_000)
    reward = surrender_in_round(3, farmer, victim)
    assert farmer.level == 4
    assert "at most 2 levels" in tell(reward.notes[-1], ["", ""])
    assert surrender_in_round(3, farmer, victim).gained == 0

    type(farmer).objects.filter(pk=farmer.pk).update(paid_on=date(2020, 1, 1))
    surrender_in_round(3, farmer, victim)
    assert farmer.level == 6


def test_a_battle_is_paid_once_however_often_it_is_finished():
    hero = make_hero(experience=3000, strength=3)
    match = make_duel(heroes=(hero, make_hero()))
    play_out(match)
    assert finisher.finish(match, match.fight.outcome) is None
    assert finisher.cut_short(match.battle.code, Outcome("surrender", 1)) is None
    hero.refresh_from_db()
    assert hero.experience == 3100


def test_a_surrender_after_the_last_blow_is_stored_changes_nothing():
    match = make_duel(heroes=(make_hero(experience=3000, strength=3), make_hero()))
    while not match.over:
        play(match, 0, 0)
    record = finisher.cut_short(match.battle.code, Outcome("surrender", 1))
    assert record.outcome == Outcome("knockout", 0)


def test_a_duel_to_which_someone_never_came_counts_for_nothing():
    match = make_duel("Arena")
    play(match, 0, TIMEOUT)
    assert finish(match).outcome == Outcome("abandoned")
    assert not Standing.objects.exists()


def test_a_duel_that_no_one_can_win_is_warned_of_the_round_cap_and_stopped_by_it(client):
    titans = [make_hero(experience=10**12) for _ in range(2)]
    match = make_duel("Epic", titans)
    while not match.over:
        if match.fight.round in (100, MAX_ROUNDS - 5):
            warned = (
                f"Round {MAX_ROUNDS} is the last"
                in client.get(match.battle.get_absolute_url()).text
            )
            assert warned == (match.fight.round > 100)
        play(match, 0, 0)
    finish(match)
    assert log_on_page(client, match)[-1] == f"{MAX_ROUNDS} rounds have passed. It is a draw."


def test_a_running_battle_keeps_the_numbers_that_it_began_with():
    match = make_duel("Epic")
    move = Move.objects.get(name="sword attack")
    move.power = 1
    move.save()
    match = reloaded(match)
    play(match, 0, 0)
    assert match.rounds[0].health == [320, 320]


def test_a_finished_battle_is_shown_without_the_rules(client, monkeypatch):
    match = make_duel()
    play_out(match)
    shown = log_on_page(client, match)
    monkeypatch.delattr(engine, "play")
    assert log_on_page(client, match) == shown


def test_a_hero_is_in_one_fight_at_a_time():
    hero = make_hero()
    first = spars.start_spar(hero.pk)
    with pytest.raises(Refused) as refusal:
        make_duel(heroes=(hero, make_hero()))
    assert refusal.value.link == first.battle.get_absolute_url()


def test_a_duel_whose_player_has_deleted_their_account_still_ends():
    stayer, leaver = make_hero(experience=3000, strength=3), make_hero()
    match = make_duel("Arena", (stayer, leaver))
    leaver.player.delete()
    play_out(match)
    stayer.refresh_from_db()
    assert stayer.battle_code == ""


def test_the_dragon_master_brings_a_dragon_of_the_heros_level():
    for level, experience in ((2, 500), (9, 18_000), (200, 10_000_000)):
        foe = spars.start_spar(make_hero(experience=experience).pk).setup.fighters[1]
        dragon = Monster.objects.get(name=foe.name)
        assert dragon.role == "dragon"
        assert dragon.min_level <= level <= (dragon.max_level or level)


def test_with_kits_the_dragon_masters_fighter_has_one_too():
    arena = make_duel("Arena").setup
    foe = spars.start_spar(make_hero().pk, "best", arena.format).setup.fighters[1]
    assert len(foe.moves) == 6
    assert foe.look.art.startswith("creatures/")


def test_a_duel_has_one_rematch_however_many_servers_start_it():
    match = make_duel()
    play_out(match)
    following = starts.rematch(match)
    play_out(following)
    assert starts.rematch(match) is None
    assert reloaded(match).battle.rematch == following.battle.code


def test_a_level_won_in_a_duel_leaves_the_hero_short_of_just_what_they_lacked():
    def lacking(row):
        health, mana = limits_of(store.load(row, snapshot.current()))
        return health - row.health, mana - row.mana

    hero = make_hero(health=7, mana=1)
    before = lacking(hero)
    surrender_in_round(3, hero, make_hero(experience=100_000))
    assert (hero.level, lacking(hero)) == (4, before)
