"""Each plain statement does what the ORM would."""

from datetime import date, timedelta

import pytest
from django.forms.models import model_to_dict
from django.utils import timezone

from battles import sql
from battles.arena import challenges
from battles.match import log_of
from battles.models import Battle, Challenge, Entrant, Member, Result, Standing
from battles.nights import actions
from battles.records import Row
from dragons.heroes.models import Hero, Player
from dragons.web import rows
from tests.factories import format_id, make_duel, make_hero

pytestmark = pytest.mark.django_db


def typed(row):
    values = (getattr(row, field.attname) for field in row._meta.concrete_fields)
    return [(type(value), value) for value in values]


def stored(row):
    return type(row).objects.get(pk=row.pk)


def test_locked_rows_are_those_that_the_orm_reads():
    hero, banned = make_hero(died=timezone.now(), paid_on=date(2027, 1, 2)), make_hero()
    Player.objects.filter(pk=banned.player_id).update(is_active=False)
    heroes = sql.lock_heroes([banned.pk, hero.pk, 10**9])
    assert {pk: name for pk, (_, name) in heroes.items()} == {
        hero.pk: hero.player.name,
        banned.pk: None,
    }
    assert typed(heroes[hero.pk][0]) == typed(stored(hero))
    standing = Standing.objects.create(player=hero.player, struck_off=True, met_on=date(2027, 1, 2))
    [(locked, password)] = sql.lock_standings([standing.pk]).values()
    assert (typed(locked), password) == (typed(stored(standing)), hero.player.password)


def test_saving_writes_the_named_columns_as_the_orm_reads_them():
    hero = make_hero()
    hero.died, hero.paid_on, hero.gold = timezone.now(), date(2027, 1, 2), 7
    rows.save([hero], ("died", "paid_on"))
    assert Hero.objects.get(died=hero.died, paid_on=hero.paid_on).gold == 0


def test_a_battle_is_created_finished_once_and_given_one_rematch():
    heroes = make_hero(), make_hero()
    battle = make_duel(heroes=heroes, listed=True).battle
    assert model_to_dict(stored(battle)) == model_to_dict(battle)
    assert {stored(hero).battle_code for hero in heroes} == {battle.code}
    sql.postpone_checks({battle.pk: 5})
    assert stored(battle).next_check == 5
    assert [sql.claim_finish(battle.pk) for _ in range(2)] == [True, False]
    assert [sql.claim_rematch(battle.pk) for _ in range(2)] == [True, False]
    sql.postpone_checks({battle.pk: 6})
    sql.store_record(battle.pk, "record")
    sql.link_rematch(battle.pk, "code")
    assert Battle.objects.get(record="record", rematch="code", finished=True) == battle
    result = Result(player=heroes[0].player, battle=battle, verdict="won", gained=3, rating=1.5)
    rows.create([result])
    assert typed(stored(result)) == typed(result)


def test_the_first_row_for_a_seat_stays_in_the_log():
    pk = make_duel().battle.pk
    log = [Row(pk, number, 0, 1, -1, 2.5) for number in range(rows.ROWS_PER_INSERT + 1)]
    assert sql.append_to_log(log)
    assert not sql.append_to_log([log[3]._replace(move=0)])
    assert log_of(pk) == log


def test_what_is_pending_is_what_the_orm_finds():
    host, called, idle, late = (make_hero() for _ in range(4))
    arena = format_id("Arena")
    challenges.issue(host, format_id=arena, invited=called.player)
    challenges.issue(late, format_id=arena, invited=idle.player, lifetime=timedelta(seconds=-1))
    challenges.join(challenges.issue(called, format_id=arena).code, make_hero())
    terms = {"kind": "race", "clock": 30, "games": 1, "minutes": 5}
    actions.create(idle.player, terms)
    actions.end(actions.create(late.player, terms).code, late.player)
    found = [sql.pending(hero.player_id) for hero in (host, called, idle, late)]
    assert found == [
        (
            Hero.objects.filter(player=hero.player).exclude(battle_code="").exists(),
            Member.objects.waiting(hero.player_id).exists(),
            Challenge.objects.filter(invited=hero.player).open().exists(),
            Entrant.objects.filter(player=hero.player, night__ended=None).exists(),
        )
        for hero in (host, called, idle, late)
    ]
    assert len(set(found)) == 4
