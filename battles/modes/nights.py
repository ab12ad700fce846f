"""The duels of a game night. Its host can call them, so they are never rated."""

from collections.abc import Sequence
from dataclasses import replace

from django.db import transaction
from msgspec import structs

from battles import starts
from battles.mode import Link, register
from battles.models import Night
from battles.modes import duels


@transaction.atomic(savepoint=False)
def start_bout(night: Night, hero_ids: Sequence[int]) -> str:
    """The code of its first battle."""
    setup, _ = duels.arrange(hero_ids, night.format_id or 0, night.games)
    setup = structs.replace(setup, rated=False, night=night.get_absolute_url())
    return starts.start(BOUT, setup, clock=night.clock).battle.code


BOUT = register(
    replace(
        duels.DUEL,
        key="night",
        name="duel of a game night",
        onward=lambda setup, outcome: [Link("To the game night", setup.night, True)],
        rematch=None,
        chat=False,
    )
)
