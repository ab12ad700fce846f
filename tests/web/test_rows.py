"""The quick ways to read and write rows agree with the ORM."""

import pytest
from django.utils import timezone

from dragons.web import rows
from tests.world.delving import Delver
from world.models import Enemy, Room, Sighting

pytestmark = pytest.mark.django_db


def test_a_prepared_query_gives_what_its_queryset_would_for_any_arguments():
    def build(run, depth, key):
        found = Room.objects.filter(run=run, depth__gte=depth, closed=False).exclude(pk=key)
        return found.select_related("run").order_by("-depth")

    prepared = rows.prepared(build)
    for depth in (3, 5):
        (me := Delver()).descend_to(depth + 2)
        arguments = me.pk, depth, me.place.here.pk
        seen = [
            [(r.pk, r.cleared, r.news, r.run.seed) for r in ask(*arguments)]
            for ask in (prepared, build)
        ]
        assert seen[0] == seen[1]
        assert len(seen[0]) == 2


def test_rows_are_created_changed_and_deleted_as_the_orm_reads_them():
    me = Delver()
    room = Room(
        run_id=me.pk, previous_id=me.place.here.pk, depth=2, door=1, kind="fight", news=[["é"]]
    )
    enemies = [Enemy(room_id=room.pk, monster_id=monster) for monster in (3, 1, 2)]
    rows.create([room])
    rows.create(enemies)
    assert Room.objects.get(previous=room.previous_id, cleared=False).news == [["é"]]
    assert [Enemy.objects.get(pk=enemy.pk).monster_id for enemy in enemies] == [3, 1, 2]
    rows.change(me.run, ended=(now := timezone.now()))
    rows.change(room, news=[["a"]])
    assert Room.objects.get(run__ended=now, depth=2).news == [["a"]]
    rows.delete(Enemy, [enemies[0].pk])
    assert list(room.enemies.all()) == enemies[1:]


def test_totals_are_made_and_added_to():
    me = Delver()
    monster = min(me.catalog.monsters)
    for kills in (0, 2, 3):
        rows.add_up(
            Sighting, ("player_id", "monster_id"), "kills", [(me.player.pk, monster, kills)]
        )
    assert me.player.sightings.get().kills == 5
