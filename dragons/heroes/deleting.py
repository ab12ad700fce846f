"""Deleting an account. One UPDATE takes it out of the game, and its rows then go a few at a time.

SQLite has one writer, so one long transaction would stop every battle.
"""

import time
from contextlib import suppress
from functools import cache
from typing import Any

from django.db import DatabaseError, models, transaction

from dragons.heroes import departures
from dragons.heroes.models import Player
from dragons.heroes.names import skeletons
from dragons.web import notices
from dragons.web.rows import prepared

ROWS_AT_A_TIME = 100
FIRST_SECONDS = 1  # Enough for most accounts.
LATER_SECONDS = 0.25


_half_deleted = prepared(
    lambda: Player.objects.filter(deleted=True).values_list("pk", flat=True)[:1]
)


def delete(player: Player) -> None:
    name = f"Deleted  {player.pk}"  # Their own is free at once. No player's has two spaces.
    with transaction.atomic():
        departures.departed.send(Player, player_id=player.pk)  # While they still have their name.
        Player.objects.filter(pk=player.pk).update(
            deleted=True, is_active=False, name=name, lookalike=player.pk, **skeletons("")
        )
        notices.revoke(player.pk)
    with suppress(DatabaseError):  # The account is gone all the same, and `resume` will go on.
        _purge(player.pk, FIRST_SECONDS)


def resume() -> None:
    """Go on with an account that was large, or whose server was stopped."""
    for player_id in _half_deleted():
        _purge(player_id, LATER_SECONDS)


def _purge(player_id: int, seconds: float) -> None:
    departures.departed.send_robust(Player, player_id=player_id)
    end = time.monotonic() + seconds
    while True:
        model, keys = _leaves(Player, [player_id])
        began = time.monotonic()
        _delete_rows(model, keys)
        if model is Player or began >= end:
            return
        time.sleep(time.monotonic() - began)  # Other writers get as long as this one took.


def _references(model: type[models.Model]) -> list[Any]:
    """The foreign keys that point at this model."""
    fields = model._meta.get_fields(include_hidden=True)
    return [field.field for field in fields if isinstance(field, models.ManyToOneRel)]


@cache
def _cascades(model: type[models.Model]) -> list[Any]:
    """The simplest tables first, so that a party's seat does not wait for a thousand runs."""
    keys = [key for key in _references(model) if key.remote_field.on_delete is models.CASCADE]
    return sorted(keys, key=lambda key: len(_references(key.model)))


def _holding(key: Any, values: list[Any]) -> Any:
    return key.model._base_manager.filter(**{f"{key.name}__in": values}).order_by()


def _leaves(model: type[models.Model], keys: list[Any]) -> tuple[type[models.Model], list[Any]]:
    """Some rows that go with these, and take no others with them. In the end, these themselves."""
    for key in _cascades(model):
        if some := list(_holding(key, keys).values_list("pk", flat=True)[:ROWS_AT_A_TIME]):
            return _leaves(key.model, some)
    return model, keys


@transaction.atomic
def _delete_rows(model: type[models.Model], keys: list[Any]) -> None:
    for key in _references(model):
        if key.remote_field.on_delete is models.DO_NOTHING:  # A room's link to the one before.
            _holding(key, keys).update(**{key.name: None})
    model._base_manager.filter(pk__in=keys).delete()
