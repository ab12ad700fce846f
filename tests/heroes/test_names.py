import gzip
from unicodedata import normalize

import pytest
from django.core.management import CommandError, call_command
from django.db import IntegrityError
from django.urls import reverse

from battles.models import Challenge
from dragons.heroes.models import Player
from dragons.heroes.names import skeletons
from tests.factories import format_id, make_hero
from tests.heroes.test_accounts import PASSWORD, join
from tests.hosting.hosts import Host
from tests.live import Visitor
from tests.stored import reading


@pytest.mark.parametrize(
    "name", ["Нина", "李小龙", "محمد", "नमस्ते", "José", "O'Brien-Ström", "ロボ太", "🐉", "می‌خواهم"]
)
def test_ordinary_names_in_any_script_work(db, client, name):
    assert join(client, name, name).status_code == 302
    assert Player.objects.get(name=name).hero.name == name


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("paul", "is taken"),
        ("PAUL", "is taken"),
        ("Раul", "would pass for Paul"),
        ("PauI", "would pass for Paul"),
        ("P a u l.", "would pass for Paul"),
        ("Ｐａｕｌ", "is taken"),
        ("Paul\u200d", "would pass for Paul"),
        ("pauI", "would pass for Paul"),
        ("раul", "would pass for Paul"),
        ("Pau|", "would pass for Paul"),
        ("Paul\U000e0100", "would pass for Paul"),
        ("Paul\u034f", "would pass for Paul"),
        ("Paul\u2800", "would pass for Paul"),
        ("Paul\u3164", "would pass for Paul"),
        ("Dragon Master\U000e0101", "Dragon Master"),
        ("Drag\u05e1n Master", "Dragon Master"),
        ("DRAG0N МASTER", "Dragon Master"),
        ("Dragón Master", "Dragon Master"),
        ("dragon_master", "Dragon Master"),
        ("Drаgоn Mаster", "Dragon Master"),
        ("Ann\u202eeva", "invisible"),
        ("\u3164", "at least one letter"),
        ("x" * 25, "at most 24"),
    ],
)
def test_an_impostor_is_refused_with_the_reason(db, client, name, reason):
    Player.objects.create_user("Paul")
    assert reason in join(client, name).text
    assert Player.objects.count() == 1


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Νίκος", "νίκος"),
        ("Straße", "STRASSE"),
        ("Ian", "lan"),
        ("Bob", "ВOB"),
        ("Mia", "Mi\u0307a"),
    ],
)
def test_a_name_in_another_case_or_with_the_same_look_is_taken(db, client, first, second):
    Player.objects.create_user(first)
    assert "taken" in join(client, second).text
    with pytest.raises(IntegrityError):
        Player.objects.create_user(second)


@pytest.mark.parametrize(
    ("first", "second"), [("Ian", "Lan"), ("Hùng", "Hưng"), ("Mai", "Mal"), ("Jose", "José")]
)
def test_different_names_both_join_and_neither_finds_the_other(db, client, first, second):
    player = Player.objects.create_user(first)
    assert Player.objects.named(second) is None
    assert join(client, second).status_code == 302
    assert Player.objects.named(first.upper()) == player
    assert Player.objects.named(second.upper()).name == second


def test_every_vietnamese_vowel_makes_a_different_name():
    tones = ("", "\u0300", "\u0301", "\u0303", "\u0309", "\u0323")
    names = [normalize("NFC", f"H{vowel}{tone}ng") for vowel in "aăâeêioôơuưy" for tone in tones]
    assert len({key for name in names for key in skeletons(name).items()}) == 2 * len(names)


def test_a_player_signs_in_in_any_case_and_never_by_a_look_alike(db, client):
    Player.objects.create_user("Νίκος", PASSWORD)
    for typed, status in (("Nίκος", 200), ("νίκος", 302)):
        assert (
            client.post("/sign-in/", {"username": typed, "password": PASSWORD}).status_code
            == status
        )


def test_calling_out_lan_does_not_challenge_ian(db, client):
    make_hero(player=Player.objects.create_user("Ian"))
    client.force_login(make_hero().player)
    form = {"name": "Lan", "format": format_id("Arena")}
    assert "No player is called Lan" in client.post(reverse("call-out"), form).text
    assert not Challenge.objects.exists()


def test_createsuperuser_gives_the_reason_for_refusing_a_look_alike(db):
    Player.objects.create_user("Paul")
    with pytest.raises(CommandError, match="would pass for Paul"):
        call_command("createsuperuser", name="PauI", interactive=False)


@pytest.mark.slow
def test_stored_names_that_now_pass_for_each_other_each_reach_their_own_player(tmp_path):
    host, names = Host(tmp_path), ["Νίκος", "νίκος", "Alice", "Alice\U000e0100"]
    stored = gzip.decompress((reading.FOLDER / "0.1.0.sqlite3.gz").read_bytes())
    (tmp_path / "dragons.sqlite3").write_bytes(stored)
    for name in names:
        host.sql(
            "INSERT INTO heroes_player "
            "(name, skeleton, password, is_superuser, is_staff, is_active, joined) "
            f"SELECT '{name}', '{name}', password, 0, 0, 1, joined "
            "FROM heroes_player WHERE name = 'Testino'"
        )
    try:
        server = host.start()
        for typed, name in [*zip(names, names, strict=True), ("alice", "Alice"), ("ΝΊΚΟΣ", None)]:
            page = Visitor(server).post("/sign-in/", username=typed, password=reading.PASSWORD).page
            assert (f'"Menu for {name}"' if name else "do not match") in page
    finally:
        host.finish()
