import re
from pathlib import Path

import msgspec

from battles import finisher
from battles.models import Battle, KeptReview
from battles.modes import raids, spars
from battles.review import reviews
from dragons.catalog import snapshot
from dragons.rules.combat import damage, engine
from dragons.rules.combat.fight import TIMEOUT
from dragons.rules.raids import elders
from tests.battles.offline import finish, play, play_out
from tests.factories import make_duel, make_hero
from tests.live import until

WAITING = "is going over this duel"


def finished(duel_format="Epic", heroes=None):
    """Two Warriors are equally fast, so every round rolls for who goes first."""
    match = make_duel(duel_format, heroes)
    play_out(match)
    return match


def page(client, match, name):
    return client.get(f"{match.battle.get_absolute_url()}{name}/")


def reviewed(client, match):
    return until(lambda: WAITING not in (text := page(client, match, "review").text) and text)


def test_a_live_battle_gives_away_neither_its_seed_nor_a_replay_nor_a_review(db, client):
    match = make_duel("Epic")
    play(match, 0, 0)
    answers = [page(client, match, name) for name in ("replay", "review", "dice")]
    assert [answer.status_code for answer in answers] == [409, 409, 200]
    assert not any(match.battle.seed in answer.text for answer in answers)


def test_a_replay_needs_neither_the_log_nor_the_rules(db, client, monkeypatch):
    match = finished()
    match.battle.log.all().delete()
    monkeypatch.delattr(engine, "play")
    text = page(client, match, "replay").text
    assert text.count("data-round=") == text.count('class="moment"') - 1 == len(match.rounds)
    last = "".join(f"<td>{health}</td>" for health in match.rounds[-1].health)
    assert f"<th>{len(match.rounds)}</th>{last}" in text


def test_a_raid_and_a_duel_of_no_rounds_have_a_replay_and_dice_but_no_review(db, client):
    party = [make_hero().pk, make_hero().pk]
    raid, empty = raids.start_raid(party, elders(snapshot.current())[0].id, 0), make_duel()
    play_out(raid)
    finisher.abandon(empty.battle.code)
    for match in (raid, empty):
        statuses = [page(client, match, name).status_code for name in ("replay", "dice", "review")]
        assert statuses == [200, 200, 404]


def test_the_manuals_own_lines_recompute_the_dice_of_a_real_battle(db, client):
    manual = {}
    exec(re.search(r"```python\n(.*?)```", Path("docs/duels.md").read_text(), re.S)[1], manual)
    match = make_duel("Epic")
    noted = re.search(
        r"<code[^>]*>(\w{64})</code>", client.get(match.battle.get_absolute_url()).text
    )[1]
    play_out(match)
    text = page(client, match, "dice").text
    seed = re.search(r'id="seed">(\w+)', text)[1]
    rolls = re.findall(r"<td>(\d+:\d+)</td><td>(\d+)</td><td>(\d+)</td>", text)
    assert manual["fingerprint"](seed) == noted
    assert len(rolls) == sum(len(played.rolls) for played in match.rounds) > 4
    assert all(manual["roll"](seed, label, int(sides)) == int(got) for label, sides, got in rolls)
    assert "Every roll follows" in text


def test_the_dice_page_says_whose_roll_it_was_for_which_move_and_what_it_needed(db, client):
    play(match := make_duel("Epic"), 1, 0)
    play_out(match)
    said = re.sub("<[^>]+>", "", page(client, match, "dice").text)
    assert "Kratos, sword of death. To hit: needs 70 or less" in said


def test_the_dice_page_catches_a_changed_roll_and_a_changed_seed(db, client):
    match = finished()
    roll = match.record.rounds[1].rolls[0]
    match.record.rounds[1].rolls[0] = msgspec.structs.replace(
        roll, result=roll.result % roll.sides + 1
    )
    Battle.objects.update(record=msgspec.json.encode(match.record).decode())
    text = page(client, match, "dice").text
    assert re.search(r"\b1 of \d+ rolls did not come", text)
    path, noted = f"/battles/{match.battle.code}/dice/", re.search(r'"fingerprint">(\w+)', text)[1]
    assert "was not changed" in client.get(path, {"noted": noted}).text
    Battle.objects.update(seed="0" * 64)
    assert "not this seed" in client.get(path, {"noted": noted}).text


def test_a_review_is_worked_out_once_and_each_player_reads_it_from_their_side(db, arrive):
    players = arrive(), arrive()
    match = finished("Arena", [player.hero for player in players])
    reviewed(players[0], match)
    match.battle.log.all().delete()  # From which alone it could be worked out again.
    ends = [
        re.search(rf"{player.player.name}: from \d+% to (\d+)%", reviewed(player, match))[1]
        for player in players
    ]
    assert ends == (["100", "0"] if match.record.outcome.winner == 0 else ["0", "100"])


def test_a_duel_with_a_dragon_is_reviewed(db, client):
    match = spars.start_spar(make_hero().pk)
    play_out(match)
    assert "Round by round" in reviewed(client, match)


def test_the_review_credits_a_time_out_to_neither_the_picks_nor_the_dice(db, client):
    match = make_duel("Arena")
    play(match, 0, 0)
    play(match, 0, TIMEOUT)
    finish(match)
    text = reviewed(client, match)
    assert f"{match.setup.seats[1].name}</bdi> ran out of time" in text
    assert not re.search(r"% to (0|100)%", text)
    assert "<tr><td>2</td>" not in text


def test_a_duel_played_under_other_rules_says_that_it_cannot_be_reviewed(db, client, monkeypatch):
    with monkeypatch.context() as old_rules:
        old_rules.setattr(damage, "force", lambda move, stats: 70)
        match = finished()
    assert "no longer play out as they were recorded" in reviewed(client, match)


def test_a_flood_of_reviews_is_answered_at_once_and_each_is_worked_out_in_the_end(db, client):
    matches = [finished("Classic") for _ in range(reviews.QUEUE + 2)]
    assert all(WAITING in page(client, match, "review").text for match in matches)
    for match in matches:
        assert "Round by round" in reviewed(client, match)
    assert KeptReview.objects.count() == len(matches)
