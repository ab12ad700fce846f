"""A newcomer's first fights, and the line that coaches them."""

import re
from html import unescape

import pytest
from msgspec.structs import replace

from battles import finisher, starts
from battles.live.coach import advice
from battles.match import load_by_code
from battles.models import Battle
from battles.modes import lessons, spars
from dragons.catalog import snapshot
from dragons.catalog.models import Kit
from dragons.heroes.models import Hero
from dragons.rules.combat.engine import begin
from dragons.rules.combat.fight import Outcome, legal_moves
from dragons.rules.moves import Move
from tests.battles.offline import finish, play, play_out
from tests.factories import make_duel, make_hero, named
from tests.rules.factories import ann, bob

CLASSES = ("Warrior", "Magician", "Ranger")
JAB, SWING = Move("jab", power=40), Move("swing", power=60, accuracy=70)
BLOCK = Move("block", "guard", power=50, priority=3, cooldown=2)
DIVE = Move("dive", "windup", power=44)


def line_on(client, match):
    return unescape(re.search(r'id="tip"[^>]*>(.*?)</p>', client.get(match.page).text)[1])


def follow(match):
    """Do what the line says, and the same again when it only asks. Gives each claim and result."""
    learnt, checked = {}, []
    while not match.over:
        before, intents = match.fight, match.intents()
        sign = intents[1].move, before.states[1].wound_up
        claim = re.search(
            r"With (.+) you deal (\d+) and take (\d+)", line := advice(before, intents)
        )
        if claim:
            learnt[sign] = [move.name for move in before.fighters[0].moves].index(claim[1])
        else:
            assert "What was the answer?" in line
        play(match, learnt[sign] if learnt[sign] in legal_moves(before, 0) else 0)
        lost = [before.states[s].health - match.fight.states[s].health for s in (1, 0)]
        checked += [([int(claim[2]), int(claim[3])], lost)] if claim else []
    return checked


@pytest.mark.django_db
@pytest.mark.parametrize("hero_class", CLASSES)
def test_the_lesson_is_lost_by_any_one_button_and_won_by_its_lines_which_come_true(hero_class):
    for button in range(6):
        match = lessons.start_lesson(make_hero(hero_class=hero_class).pk)
        while not match.over:
            play(match, button if button in legal_moves(match.fight, 0) else 0)
        assert match.fight.outcome.winner == 1

    hero = make_hero(hero_class=hero_class)
    play_out(lessons.start_lesson(hero.pk))
    assert lessons.is_due(hero.player_id, snapshot.current())

    checked = follow(match := lessons.start_lesson(hero.pk))
    assert len(checked) == 5
    assert all(claimed == happened for claimed, happened in checked)
    assert finish(match).outcome.winner == 0
    assert not lessons.is_due(hero.player_id, snapshot.current())


@pytest.mark.django_db
def test_the_answer_is_given_again_to_a_pupil_who_has_not_tried_it():
    match = lessons.start_lesson(make_hero().pk)
    for button in (0, 0, 0, 0, 4):  # The last stops the wound-up blow.
        play(match, button)
    assert "With shield wall" in advice(match.fight, match.intents())


@pytest.mark.django_db
def test_a_newcomers_first_fight_leads_to_the_lesson_and_that_to_the_dungeon(client):
    warrior = named(snapshot.current().classes, "Warrior").id
    client.post("/", {"name": "Testino", "hero_class": warrior, "hero_name": "Kratos"})
    play_out(first := load_by_code(Hero.objects.get().battle_code))
    assert 'primary" hx-post="/battles/lesson/">Learn to read a foe' in client.get(first.page).text

    client.post("/battles/lesson/")
    assert "Kratos is in a fight" in client.post("/battles/lesson/", follow=True).text
    play_out(lost := load_by_code(Battle.objects.get(finished=False).code))
    assert re.findall('button primary".*?>(.*?)<', client.get(lost.page).text) == ["Once more"]
    lesson = starts.rematch(lost)
    assert "A guard beats it. With shield wall" in line_on(client, lesson)
    follow(lesson)
    finish(lesson)
    assert 'primary" href="/dungeon/">Into the depths' in client.get(lesson.page).text

    client.force_login(make_hero().player)
    assert "Learn to read a foe" not in client.get(first.page).text


@pytest.mark.django_db
def test_someone_who_has_fought_five_duels_is_no_longer_led_to_the_lesson():
    hero, due = make_hero(), []
    for _ in range(5):
        finisher.cut_short(spars.start_spar(hero.pk).battle.code, Outcome("surrender", 1))
        due.append(lessons.is_due(hero.player_id, snapshot.current()))
    assert due == [True, True, True, True, False]


@pytest.mark.django_db
def test_a_world_without_kits_has_no_lesson(client):
    for kit in Kit.objects.all():
        kit.retired = True
        kit.save()
    hero = make_hero()
    client.force_login(hero.player)
    assert not lessons.is_due(hero.player_id, snapshot.current())
    assert "taken every kit out" in client.post("/battles/lesson/", follow=True).text


@pytest.mark.django_db
def test_only_a_practice_duel_is_coached(client):
    hero = make_hero(strength=200)
    client.force_login(hero.player)
    spar = spars.start_spar(hero.pk)
    assert "Your sword attack wins now" in line_on(client, spar)
    play_out(spar)
    assert "wins now" not in line_on(client, make_duel(heroes=(hero, make_hero())))


def told(mine, theirs, **states):
    fight = begin((ann(*mine), bob(*theirs)))
    me, foe = (replace(fight.states[s], **states.get(n, {})) for s, n in enumerate(("me", "foe")))
    return advice(replace(fight, states=(me, foe), round=2), {})


def test_a_last_blow_is_called_with_its_odds_and_with_what_would_stop_it():
    def at(left, *theirs, **me):
        return told((JAB, SWING), theirs, foe={"health": left}, me=me)

    assert at(61, JAB) == ""
    assert at(60, JAB) == "Your swing wins now 70% of the time."
    assert at(40, JAB) == "Your jab wins now, whatever Bob picks."
    assert at(40, JAB, BLOCK) == "Your jab wins now, unless Bob picks block."
    assert at(40, JAB, Move("nip", power=5, priority=9), health=5).endswith("Bob picks nip.")


def test_the_line_reads_the_foes_wind_up_guard_and_mana():
    wound_up = {"wound_up": 0}
    assert told((JAB, BLOCK), (DIVE,), foe=wound_up).endswith("for 44. Guard against it.")
    assert "no guard" in told((JAB, BLOCK), (DIVE,), foe=wound_up, me={"ready_at": (0, 9)})
    assert "Bob cannot guard" in told((JAB,), (JAB, BLOCK), foe={"ready_at": (0, 3)})
    assert told((JAB,), (JAB, BLOCK)) == ""
    spell = Move("spark", power=1, mana=8)
    assert "too little mana for spark" in told((JAB,), (JAB, spell), foe={"mana": 7})
    assert "9 mana left, and spark costs 8" in told((JAB, spell), (JAB,), me={"mana": 9})
