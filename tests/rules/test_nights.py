"""Pairing and scoring, for any night of 2 to 64 players."""

from collections import Counter, defaultdict
from itertools import combinations
from math import ceil, log2
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from dragons.rules.nights import knockout, timed
from dragons.rules.nights.places import places
from tests.rules.strategies import seeded

SIZES = range(2, 65)
chance = st.integers().map(Random)


def play_knockout(draw, random):
    """One due tie at a time, in any order. Gives the last bracket, and the ties as played."""
    winners, played = {}, []
    while True:
        rounds = knockout.bracket(draw, winners)
        if not (due := [tie for ties in rounds for tie in ties if tie.due]):
            return rounds, played
        busy = [player for tie in due for player in (tie.one, tie.two)]
        assert len(set(busy)) == len(busy)
        tie = random.choice(due)
        winners[tie.number] = random.choice((tie.one, tie.two))
        played.append(tie._replace(winner=winners[tie.number]))


def test_a_first_round_holds_everyone_once_and_spreads_the_fewest_byes():
    for size in SIZES:
        draw = range(1, size + 1)
        rounds = knockout.bracket(draw, {})
        first, half = rounds[0], len(rounds[0]) // 2
        assert len(rounds) == ceil(log2(size))
        assert sorted(p for tie in first for p in (tie.one, tie.two) if p) == list(draw)
        assert sorted(tie.winner for tie in first if tie.bye) == list(draw[: 2 * len(first) - size])
        assert abs(sum(t.bye for t in first[:half]) - sum(t.bye for t in first[half:])) <= 1
        assert not any(tie.bye for ties in rounds[1:] for tie in ties)


@seeded(40)
@given(st.sampled_from(SIZES), chance)
def test_everyone_but_the_champion_of_a_knockout_loses_once(size, random):
    draw = random.sample(range(1, 1000), size)
    rounds, played = play_knockout(draw, random)
    champion, placed = rounds[-1][0].winner, places(knockout.scores(rounds))
    losers = [tie.one + tie.two - tie.winner for tie in played]
    assert sorted([*losers, champion]) == sorted(draw) == sorted(placed)
    assert [player for player in placed if placed[player] == 1] == [champion]
    for tie, loser in zip(played, losers, strict=True):
        assert placed[tie.winner] < placed[loser] == 2 ** (tie.number.bit_length() - 1) + 1


def test_in_a_knockout_cut_short_those_still_in_rank_above_those_they_beat():
    rounds = knockout.bracket([1, 2, 3, 4], {2: 4})
    assert places(knockout.scores(rounds)) == {4: 1, 2: 2, 3: 2, 1: 4}


@given(st.dictionaries(st.integers(1, 64), st.tuples(st.integers(0, 5)), min_size=2))
@seeded(40)
def test_a_place_is_one_more_than_the_players_who_scored_better(scores):
    for player, place in places(scores).items():
        assert place == 1 + sum(score > scores[player] for score in scores.values())


def tallies(results):
    table = defaultdict(timed.Tally)
    for when, (one, two, winner) in enumerate(results, 1):
        table[one] = timed.after(table[one], two, winner, when)
        table[two] = timed.after(table[two], one, winner, when)
    return table


def pairs(free, table, others):
    return timed.pairs({player: table[player] for player in free}, others=others)


def test_a_streak_pays_more_until_a_draw_or_a_loss_ends_it():
    results, points = [], []
    for winner in (1, 1, 1, 1, 0, 1, 1, 2, 1):
        results.append((1, 2, winner))
        points.append(tallies(results)[1].points)
    assert points == [2, 5, 9, 13, 14, 16, 19, 19, 21]
    assert tallies(results)[2].points == 1 + 2


@seeded(40)
@given(st.sampled_from(SIZES), chance)
def test_an_arena_pairs_all_it_can_and_never_last_foes_while_there_is_anyone_else(size, random):
    results, fighting, players = [], [], range(1, size + 1)
    for _ in range(25):
        busy, table = {p for pair in fighting for p in pair}, tallies(results)
        free = [p for p in players if p not in busy and random.random() < 0.9]  # Some pause.
        made = pairs(free, table, others=bool(fighting))
        paired = Counter(player for pair in made for player in pair)
        assert set(paired) <= set(free)
        assert set(paired.values()) <= {1}

        def last_foes(one, two, table=table):
            return table[one].last_foe == two or table[two].last_foe == one

        if fighting or len(free) > 2:
            assert not any(last_foes(*pair) for pair in made)
        assert all(last_foes(*pair) for pair in combinations(set(free) - set(paired), 2))
        assert made or fighting or len(free) < 2
        fighting += made
        random.shuffle(fighting)
        for _ in range(random.randint(0, len(fighting))):
            pair = fighting.pop()
            results.append((*pair, random.choice((*pair, *pair, 0))))
    table = tallies(results)
    assert sum(tally.played for tally in table.values()) == 2 * len(results)
    assert sum(tally.wins for tally in table.values()) == sum(bool(r[2]) for r in results)


@seeded(40)
@given(st.lists(st.integers(0, 60), min_size=2, max_size=64))
def test_whoever_has_waited_longest_meets_the_nearest_in_points(points):
    table = {p: timed.Tally(each, last_result=-p) for p, each in enumerate(points, 1)}
    one, two = timed.pairs(table, others=True)[0]
    assert one == len(points)
    assert abs(points[-1] - table[two].points) == min(abs(points[-1] - p) for p in points[:-1])


def test_equal_points_go_by_wins():
    table = tallies([(1, 3, 0), (1, 3, 0), (2, 3, 2)])
    assert table[1].points == table[2].points == table[3].points
    assert places({player: tally.score for player, tally in table.items()}) == {2: 1, 1: 2, 3: 2}


def test_last_foes_who_are_left_over_break_up_another_pair():
    table = tallies([(3, 4, 0)])
    assert sorted(pairs([1, 2, 3, 4], table, others=True)) == [(3, 1), (4, 2)]
    assert pairs([3, 4], table, others=True) == []
    assert pairs([3, 4], table, others=False) == [(3, 4)]
