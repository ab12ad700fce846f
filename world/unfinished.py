"""A player's runs that still go on, each as the banner that leads back to it."""

from typing import NamedTuple

from django.db.models import Q

from dragons.heroes.models import Player
from dragons.rules.combat.endings import listed
from world import daily, parties
from world.models import Run

RUNS_SHOWN = 12
BETWEEN_FIGHTS = Q(hero__battle_code="")


class Banner(NamedTuple):
    name: str
    doing: str
    link: str
    label: str
    sign: str = "fight"  # Its icon.
    waits: bool = False  # It stays as it is until the player comes back.


def banners_of(player: Player, which: Q) -> list[Banner]:
    """The latest first. A race belongs to its game night, and a playtest to the admin."""
    going = Run.objects.filter(which, player=player, ended=None, race=None, playtest=False)
    latest = going.select_related("hero").defer("journey").order_by("-pk")
    return [_banner(run) for run in latest[:RUNS_SHOWN]]


def _banner(run: Run) -> Banner:
    where = f"is at depth {run.depth:,}.", run.get_absolute_url()
    if run.hero.party:
        names = listed([member.name for member in parties.living(run.hero.party)])
        return Banner(f"Your party, {names},", *where, "Rejoin the party", "party", waits=True)
    if run.daily_id:
        name = "Today's trial" if run.daily_id == daily.today() else f"Your trial of {run.daily_id}"
        return Banner(name, *where, "Back to the trial", "daily", waits=True)
    return Banner(run.hero.name, *where, "Back to the depths", "dungeon", waits=True)
