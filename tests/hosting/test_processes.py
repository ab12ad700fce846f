"""Two real servers, each with a data folder of its own, on one PostgreSQL and one Redis."""

import re
import time
from urllib.parse import urlencode

import pytest

from benchmarks.chaos.services import PASSWORD
from tests.hosting.hosts import Host, at, close_code, duellists, format_id, newcomer, open_door, win
from tests.live import Visitor, play_out, play_round, until
from tests.workshop.forms import Controls

pytestmark = pytest.mark.slow
RELOAD = 4001


@pytest.fixture(scope="module")
def _pair(postgres, redis, tmp_path_factory):
    """They start at the same instant, on an empty database."""
    shared = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
    hosts = [
        Host(tmp_path_factory.mktemp("host"), DRAGONS_RATE_LIMITS="1", **shared).launch()
        for _ in range(2)
    ]
    try:
        for host in hosts:
            until(host.ready, "the server")
        yield hosts
    finally:
        for host in hosts:
            host.kill()


@pytest.fixture
def pair(_pair):
    yield _pair
    for host in _pair:
        assert "Traceback" not in host.logged, host.logged
        assert PASSWORD not in host.logged


def test_a_session_begun_on_one_machine_holds_on_another(pair):
    guest = newcomer(pair[0])
    assert guest.name in at(pair[1], guest).get("/account/").page


def test_duellists_on_different_processes_play_chat_and_have_one_rematch(pair):
    one, two = sockets = [visitor.socket() for visitor in duellists(*pair)]
    first = one.code
    one.send(do="say", text="Good luck")
    two.expect("Good luck")
    play_out(one, two)
    for socket in sockets:
        socket.send(do="rematch")
    for socket in sockets:
        socket.until(lambda socket=socket: socket.code != first)
    assert one.code == two.code
    play_round(one, two)
    results = "SELECT count(*) FROM battles_result JOIN battles_battle ON id = battle_id"
    assert pair[0].sql(f"{results} WHERE code = '{first}'") == [(2,)]


def test_two_tabs_on_different_processes_make_one_move(pair):
    player, foe = duellists(*pair)
    here, there, other = player.socket(), at(pair[1], player).socket(), foe.socket()
    here.pick(0)
    there.pick(1)
    other.pick()
    for socket in (here, there, other):
        socket.until(lambda socket=socket: socket.round == 2)
    rounds = {
        s.text[s.text.index('data-round="1"') :].partition("</div>")[0] for s in (here, there)
    }
    assert len(rounds) == 1


def test_a_clock_runs_out_once_though_both_processes_watch_it(pair):
    visitors = duellists(*pair)
    pair[0].sql(f"UPDATE battles_battle SET clock = 3 WHERE code = '{visitors[0].path[9:-1]}'")
    one, two = (visitor.socket() for visitor in visitors)
    play_round(one, two)
    one.pick()
    one.until(lambda: "Victory" in one.text)
    two.until(lambda: "Defeat" in two.text)
    assert one.text.count("runs out of time") == two.text.count("runs out of time") == 1


def test_signing_out_or_a_ban_closes_sockets_in_every_process(pair):
    leaver, banned = duellists(*pair)
    sockets = at(pair[1], leaver).socket(), banned.socket(), at(pair[0], banned).socket()
    leaver.post("/sign-out/", sure="yes")
    assert close_code(sockets[0]) == RELOAD
    pair[0].python(f"p = Player.objects.get(name={banned.name!r}); p.is_active = False; p.save()")
    assert [close_code(socket) for socket in sockets[1:]] == [RELOAD] * 2


def test_the_processes_count_a_limit_together(pair):
    player = newcomer(pair[0])
    tabs, epic = [player, at(pair[1], player)], format_id(player, "Epic")
    answers = [tabs[n % 2].post("/battles/spar/", format=epic).status for n in range(32)]
    assert 429 not in answers[:30]
    assert answers[30:] == [429, 429]


@pytest.fixture(scope="module")
def editor(_pair):
    """Signed in to the admin on the first process."""
    _pair[0].python("Player.objects.create_superuser('Editor', 'a long password')")
    return Visitor(_pair[0]).post("/admin/login/", username="Editor", password="a long password")


def test_a_ban_in_the_admin_ends_play_on_another_process(pair, editor):
    _, banned = duellists(*pair)
    socket = banned.socket()
    [(player,)] = pair[0].sql(f"SELECT id FROM heroes_player WHERE name = '{banned.name}'")
    editor.post("/admin/heroes/player/", action="ban", _selected_action=player)
    assert close_code(socket) == RELOAD
    assert banned.get("/hero/").path != "/hero/"


def test_an_edit_in_the_admin_reaches_the_next_battle_on_another_process(pair, editor):
    running = Visitor(pair[1]).join(hero_class="Ranger").socket()
    [(move,)] = pair[0].sql("SELECT id FROM catalog_move WHERE name = 'quick shot'")
    form = Controls()
    form.feed(editor.get(f"/admin/catalog/move/{move}/change/").page)
    editor.get(editor.path, urlencode(form.values | {"name": "hasty arrow"}, doseq=True).encode())
    for host in pair:
        assert "hasty arrow" in Visitor(host).join(hero_class="Ranger").socket().text
    play_round(running)
    assert "quick shot" in running.text
    assert "hasty arrow" not in running.text


def test_a_dungeon_run_goes_on_from_whichever_process_is_asked(pair):
    player = newcomer(pair[0])
    here, there = tabs = [at(host, player) for host in pair]
    [(hero,)] = pair[0].sql(f"SELECT hero_id FROM heroes_player WHERE name = '{player.name}'")
    run = here.post(f"/dungeon/{hero}/start/").path
    for depth, (opener, fighter) in enumerate((tabs, tabs[::-1]), 2):
        watching = fighter.socket(run)
        open_door(pair[0], opener, run)
        watching.until(lambda watching=watching: watching.state == "choose")
        win(opener.socket(run))
        watching.until(lambda watching=watching, depth=depth: f"Depth {depth}<" in watching.text)
        assert "Victory" in watching.text
        assert all(f"Depth {depth}<" in tab.get(run).page for tab in (here, there))
    slain = "SELECT count(*) FROM world_enemy JOIN world_room r ON r.id = room_id WHERE run_id"
    kills = pair[0].sql(f"SELECT kills FROM world_run WHERE hero_id = {hero}")
    assert kills == pair[0].sql(f"{slain} = {hero}")


def test_a_party_from_both_processes_raids_to_the_end_and_sees_the_same_rounds(pair):
    leader = newcomer(pair[0])
    elder = re.search(r'name="elder" value="(\d+)"', leader.get("/arena/").page)[1]
    link = leader.post("/challenges/", elder=elder).path
    friends = [Visitor(host).join(link) for host in pair]
    waiting = friends[1].socket(link)
    battle = leader.post(f"{link}start/").path
    waiting.read()
    sockets = [raider.socket(battle) for raider in (leader, *friends)]
    play_out(*sockets)
    [rounds] = {tuple(re.findall(r'data-round="(\d+)"', socket.text)) for socket in sockets}
    assert len(rounds) == len(set(rounds)) > 1
    held = f"SELECT count(*) FROM heroes_hero WHERE battle_code = '{sockets[0].code}'"
    assert pair[0].sql(held) == [(0,)]


def test_the_lobby_shows_a_player_and_a_challenge_from_another_process(pair):
    host, onlooker = newcomer(pair[0]), newcomer(pair[1])
    socket = onlooker.socket("/arena/")
    link = host.post("/challenges/", format=format_id(host, "Epic"), listed="on").path
    assert host.name in socket.expect(link)


def test_a_quick_match_pairs_players_from_different_processes(pair):
    seekers = [newcomer(host) for host in pair]
    for seeker in seekers:
        seeker.post("/arena/quick/", format=format_id(seeker, "Arena"))
    for seeker in seekers:
        seeker.post("/arena/quick/look/")
    [path] = {seeker.get("/arena/quick/").path for seeker in seekers}
    play_round(*(seeker.socket(path) for seeker in seekers))


def test_play_goes_on_without_redis_and_news_flows_again_once_it_is_back(pair, redis):
    one, two = (visitor.socket() for visitor in duellists(*pair))
    redis.stop()
    try:
        play_round(one, two)
        assert Visitor(pair[0]).join().path.startswith("/battles/")
    finally:
        redis.start()
    play_round(one, two)

    def chat_arrives():
        """Only Redis carries word of a new line."""
        one.send(do="say", text="Still there?")
        time.sleep(2)
        two.connection.send("ping")
        two.expect("pong")
        return "Still there?" in two.text

    until(chat_arrives, "news through Redis")


def test_no_move_is_shown_while_postgresql_is_away_and_play_resumes(pair, postgres):
    visitors = duellists(*pair)
    one, two = (visitor.socket() for visitor in visitors)
    play_round(one, two)
    postgres.stop()
    try:
        one.pick()
        one.expect("could not store")
        assert (one.state, one.round) == ("choose", 2)
        assert visitors[1].get("/hero/").status == 503
        until(lambda: not pair[1].ready(), "/healthz to fail")
    finally:
        postgres.start()
    play_round(one, two)
    assert "could not store" not in two.text
    assert visitors[1].get("/hero/").status == 200
    locks = "SELECT count(*) FROM pg_locks JOIN pg_database d ON database = d.oid"
    mine = f"{locks} WHERE locktype = 'advisory' AND datname = current_database()"
    until(lambda: pair[0].sql(mine) == [(2,)], "both servers to hold the world again")


def test_a_server_without_redis_cannot_join_those_that_have_it(pair, new_host):
    loner = new_host(DATABASE_URL=pair[0].environment["DATABASE_URL"])
    assert "DATABASE_URL and REDIS_URL" in loner.refusal()


def test_postgresql_without_redis_takes_one_server_only(new_host, shared):
    new_host(DATABASE_URL=shared["DATABASE_URL"]).start()
    assert "DATABASE_URL and REDIS_URL" in new_host(**shared | {"REDIS_URL": ""}).refusal()
    assert "DATABASE_URL and REDIS_URL" in new_host(**shared).refusal()


def test_two_worlds_on_one_redis_do_not_hear_each_other(new_host, postgres, redis):
    worlds = [new_host(DATABASE_URL=postgres.new_database(), REDIS_URL=redis.url) for _ in "ab"]
    leaver, namesake = (Visitor(world.start()).join() for world in worlds)  # Both are player 1.
    own, other = leaver.socket(), namesake.socket()
    leaver.post("/sign-out/", sure="yes")
    assert close_code(own) == RELOAD
    play_round(other)
