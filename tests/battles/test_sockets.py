"""Live battles against the real server, over real sockets."""

import re
import threading

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from battles import finisher
from battles.match import load, load_by_code
from battles.models import Battle, ChatLine
from battles.modes import spars
from dragons.rules.combat.fight import Outcome
from tests.factories import format_id, make_hero, make_raid, visit_as
from tests.live import Visitor, play_out, play_round, together, until


def closed_with(socket):
    with pytest.raises(ConnectionClosed) as closed:
        socket.expect("nothing that the server would say")
    return closed.value.rcvd.code if closed.value.rcvd else None


def test_two_moves_in_the_same_instant_make_one_round(live_duel):
    duel = live_duel()
    together(duel.one.pick, duel.two.pick)
    for socket in duel.sockets:
        socket.until(lambda socket=socket: socket.round == 2)
        assert socket.text.count("data-round=") == 1
    assert duel.rows() == [(1, 0, 0), (1, 1, 0)]


def test_a_click_that_arrives_twice_counts_once(live_duel):
    duel = live_duel()
    for move in (0, 0, 1):
        duel.one.pick(move)
    duel.two.expect("Ready")
    duel.two.pick(0)
    duel.one.until(lambda: duel.one.round == 2)
    assert duel.rows() == [(1, 0, 0), (1, 1, 0)]


def test_a_late_move_never_falls_into_the_next_round(live_duel):
    duel = live_duel()
    play_round(*duel.sockets)
    duel.one.pick(round=1)
    duel.one.expect("That round is over.")
    duel.one.pick(round=3)
    duel.one.expect("That round is over.")
    assert len(duel.rows()) == 2


def test_two_tabs_show_the_same_state_and_only_one_move_counts(live_duel):
    duel = live_duel()
    tab = duel.visitors[0].socket(duel.path)
    together(lambda: duel.one.pick(0), lambda: tab.pick(1))
    shown = [re.search(r'data-picked="(\d)"', s.expect("picked")) for s in (duel.one, tab)]
    [(_, _, stored)] = duel.rows()
    assert [int(found[1]) for found in shown] == [stored, stored]


def test_no_frame_or_page_betrays_a_hidden_move_or_the_seed(live_duel, server):
    seen = []
    for move in range(3):
        duel = live_duel("Arena")
        spectator = Visitor(server).socket(duel.path)
        duel.one.pick(move)
        frames = [socket.expect("Ready") for socket in (duel.two, spectator)]
        pages = [visitor.get(duel.path).page for visitor in (duel.visitors[1], Visitor(server))]
        assert duel.battle.seed not in "".join([*pages, duel.one.text, duel.two.text])
        assert "picked" not in "".join(pages)
        seen.append(frames)
    assert seen[0] == seen[1] == seen[2]


def test_the_last_blow_and_a_surrender_together_end_it_once(live_duel):
    duel = live_duel("Classic")
    play_round(*duel.sockets)
    play_round(*duel.sockets)
    together(duel.one.pick, duel.two.pick, lambda: duel.two.send(do="surrender"))
    for socket in duel.sockets:
        socket.until(lambda socket=socket: "data-result" in socket.text)
        assert socket.text.count("WINS!") == 1
    assert sorted(duel.experience()) == [500, 600]
    assert duel.battle.results.count() == 2


def test_both_pressing_rematch_together_start_one_battle(live_duel, server):
    duel = live_duel("Classic")
    spectator = Visitor(server).socket(duel.path)
    play_out(*duel.sockets)
    together(*(lambda s=s: s.send(do="rematch") for s in duel.sockets * 2))
    for socket in (*duel.sockets, spectator):
        socket.until(lambda socket=socket: socket.code != duel.battle.code)
    duel.battle.refresh_from_db()
    assert duel.one.code == duel.two.code == spectator.code == duel.battle.rematch
    assert Battle.objects.filter(pk__gt=duel.battle.pk).count() == 1
    play_round(*duel.sockets)


def test_a_rematch_is_refused_while_a_hero_is_in_another_fight(live_duel):
    duel = live_duel("Classic")
    play_out(*duel.sockets)
    spars.start_spar(duel.heroes[1].pk)
    for socket in duel.sockets:
        socket.send(do="rematch")
    duel.one.expect(f"{duel.heroes[1].player.name} is in a fight.")
    duel.battle.refresh_from_db()
    assert duel.battle.rematch == ""
    until(lambda: not duel.battle.log.filter(round=0).exists(), "the wishes to be forgotten")


def test_leaving_takes_back_a_wish_for_a_rematch(live_duel):
    duel = live_duel("Classic")
    play_out(*duel.sockets)
    duel.one.send(do="rematch")
    duel.two.expect("They want one")
    duel.one.close()
    assert "They want one" not in duel.two.expect("Rematch")
    assert not duel.battle.log.filter(round=0).exists()


def test_a_socket_that_comes_back_gets_only_the_lines_that_it_lacks(live_duel):
    duel = live_duel()
    for _ in range(3):
        play_round(*duel.sockets)
    again = duel.visitors[0].socket(f"{duel.path}?entries=1")
    assert re.findall(r'data-round="(\d+)"', again.text) == ["2", "3"]
    assert again.round == 4


def test_bad_frames_are_refused_and_touch_no_one(live_duel, server):
    duel = live_duel()
    for frame in ("not json", "[1]", '{"battle": 5}', "[" * 4000, '{"battle":"x","do":"win"}'):
        duel.one.connection.send(frame)
        duel.one.expect("could not read that message")
    for move in (2, 99, -1, -2, 2**70):
        duel.one.pick(move)
        duel.one.expect('id="toasts"')
    duel.one.send(do="rematch")
    duel.one.expect("Only a finished duel")
    spectator = visit_as(server, make_hero().player).socket(duel.path)
    for order in ({"round": 1, "move": 0}, {"do": "surrender"}):
        spectator.send(**order)
        spectator.expect("only watching")
    for frame in (b"binary", "x" * 100_000):
        rude = duel.visitors[0].socket(duel.path)
        rude.connection.send(frame)
        closed_with(rude)
    assert duel.rows() == []
    play_round(*duel.sockets)


def test_another_site_cannot_open_a_socket_with_a_players_cookies(live_duel, server):
    duel = live_duel()
    for origin in ("https://elsewhere.example", "http://127.0.0.1:1", "null"):
        with pytest.raises(InvalidStatus):
            duel.visitors[0].socket(duel.path, origin=origin)


def test_signing_out_takes_a_sockets_rights(live_duel):
    duel = live_duel()
    stolen = visit_as(duel.visitors[0].server, make_hero().player)
    stolen.cookies.clear()
    for cookie in duel.visitors[0].cookies:
        stolen.cookies.set_cookie(cookie)
    duel.visitors[0].post("/sign-out/", sure="")
    assert closed_with(duel.one) == 4001
    assert stolen.socket(duel.path).state == "watch"


def test_chat_reaches_players_and_spectators_as_text(live_duel, server):
    duel = live_duel()
    spectator = visit_as(server, make_hero().player).socket(duel.path)
    spectator.send(do="say", text="<script>alert(1)</script>\x00 hi")
    for socket in (*duel.sockets, spectator):
        assert "&lt;script&gt;alert(1)&lt;/script&gt; hi" in socket.expect("alert(1)")
    duel.one.send(do="say", text="x" * 201)
    duel.one.expect("at most 200 characters")
    stranger = Visitor(server).socket(duel.path)
    stranger.send(do="say", text="hello")
    stranger.expect("who have a name")
    assert ChatLine.objects.filter(conversation=duel.path).count() == 1


@pytest.mark.parametrize("difficulty", ["classic", "best"])
def test_the_dragon_masters_pick_is_the_same_whatever_the_player_chose(server, difficulty):
    arena, model, picks = format_id("Arena"), None, set()
    for move in range(4):
        hero = make_hero()
        battle = spars.start_spar(hero.pk, difficulty, arena).battle
        model = model or battle
        setup = model.setup.replace(
            model.setup[: model.setup.index('"fighters"')],
            battle.setup[: battle.setup.index('"fighters"')],
        )
        Battle.objects.filter(pk=battle.pk).update(setup=setup, seed=model.seed)
        socket = visit_as(server, hero.player).socket(battle.get_absolute_url())
        socket.pick(move)
        socket.until(lambda socket=socket: socket.round == 2)
        assert "data-deadline" not in socket.text
        picks.add(battle.log.get(seat=1).move)
    assert len(picks) == 1


def test_every_move_that_was_shown_survives_a_kill_at_any_instant(live_duel, server):
    duel = live_duel()
    threading.Timer(0.02, server.kill).start()
    with pytest.raises(ConnectionClosed):  # noqa: PT012
        play_out(*duel.sockets)
        duel.one.expect("nothing that the server would say")
    until(lambda: server.process.poll() is not None)
    server.start()
    one, two = (visitor.socket(duel.path) for visitor in duel.visitors)
    assert one.round >= max(duel.one.round, duel.two.round) or one.state == "over"
    play_out(one, two)
    assert sorted(duel.experience()) == [500, 600]


def test_a_round_sends_only_what_changed_and_a_rematch_keeps_the_stage(live_duel):
    duel = live_duel("Arena")
    duel.one.pick()
    assert 'id="move' not in duel.one.expect("Picked")
    play_round(*duel.sockets)
    duel.two.send(do="surrender")
    duel.one.expect("Rematch")
    duel.one.send(do="rematch")
    assert 'id="ending"' not in duel.two.expect("They want one")
    duel.two.send(do="rematch")
    assert 'id="log" hx-swap-oob="innerHTML"' in duel.one.expect('id="code"')
    assert not re.search('id="(battle|moves|plate-.)"', "".join(duel.one.frames[1:]))
    duel.two.expect('id="code"')
    play_round(*duel.sockets)


@pytest.mark.slow
def test_again_keeps_a_raiding_party_together_without_one_who_has_left(server):
    heroes = [make_hero() for _ in range(3)]
    battle = make_raid(*heroes).battle
    sockets = [visit_as(server, hero.player).socket(battle.get_absolute_url()) for hero in heroes]
    one, two, three = sockets
    finisher.cut_short(battle.code, Outcome("knockout", 1))
    one.pick()
    one.expect(">Again<")
    one.send(do="rematch")
    three.expect("Again? 1 of 3 ready")
    three.send(do="rematch")
    one.expect("2 of 3 ready")
    two.close()
    for socket in (one, three):
        socket.until(lambda socket=socket: socket.code != battle.code)
    again = load_by_code(one.code)
    assert [seat.hero for seat in again.setup.seats] == [heroes[0].pk, heroes[2].pk, 0]
    assert (again.setup.place, again.conversation) == (load(battle).setup.place, load(battle).page)
    for socket in (one, three):
        socket.close()
