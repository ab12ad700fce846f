"""A player's saved loadouts, and which of them they bring to the Arena."""

from itertools import count

from django.db import transaction
from django.urls import reverse
from msgspec import Struct

from battles.models import SavedLoadout
from battles.models.loadout import NAME_LENGTH
from dragons.heroes import accounts, store
from dragons.heroes.models import Player
from dragons.rules.combat.fight import Fighter
from dragons.rules.combat.fighters import kit_fighter
from dragons.rules.content import Catalog, Loadout
from dragons.rules.heroes import loadouts
from dragons.rules.heroes.hero import Hero
from dragons.rules.refusal import Refused

MOST_SAVED = 12


class Shown(Struct, frozen=True):
    """A loadout as a page shows it."""

    loadout: Loadout
    fighter: Fighter

    def path(self, **query: str) -> str:
        query = {key: text for key, text in ({"name": self.loadout.name} | query).items() if text}
        return reverse("loadout", args=[loadouts.code(self.loadout)], query=query)


def shown(loadout: Loadout, player: Player | None, catalog: Catalog) -> Shown:
    """On the player's own hero, if they have one."""
    hero_class = catalog.classes[catalog.kits[loadout.kit_id].hero_class_id]
    nobody = Hero(name="", hero_class=hero_class, experience=0)
    hero = store.bare(player.hero, catalog) if player and player.hero else nobody
    return Shown(loadout, kit_fighter(hero, loadout, catalog))


def saved_by(player: Player) -> list[SavedLoadout]:
    return list(SavedLoadout.objects.filter(player=player).order_by("id"))


def usual(player: Player, catalog: Catalog) -> Loadout:
    """What they bring until they choose."""
    return loadouts.default_for(player.hero.hero_class_id if player.hero else 0, catalog)


def current(player: Player, catalog: Catalog) -> Shown:
    """As their next duel will have it."""
    row = SavedLoadout.objects.filter(player=player, current=True).first()
    own = loadouts.mended(row.loadout, catalog) if row else None
    return shown(own or usual(player, catalog), player, catalog)


def free_name(name: str, saved: list[SavedLoadout]) -> str:
    taken, stem = {row.name for row in saved}, name[: NAME_LENGTH - 3]
    names = (f"{stem} {number}" if number > 1 else name[:NAME_LENGTH] for number in count(1))
    return next(each for each in names if each not in taken)


@transaction.atomic
def save(player: Player, loadout: Loadout, opened: str, catalog: Catalog) -> None:
    """Keep it and use it. It replaces one of its name only if that is the code that was opened."""
    if flaw := loadouts.flaw(loadout, catalog.kits[loadout.kit_id]):
        raise Refused(flaw)
    accounts.lock_player(player.pk)
    saved, code = saved_by(player), loadouts.code(loadout)
    row = next((each for each in saved if each.name == loadout.name), None)
    if row and row.code not in (opened, code):
        raise Refused(f"You have another loadout called {row.name}. Give this one a new name.")
    if not row and len(saved) >= MOST_SAVED:
        raise Refused(f"You can keep {MOST_SAVED} loadouts. Delete one, or save over it.")
    SavedLoadout.objects.filter(player=player).update(current=False)
    SavedLoadout.objects.update_or_create(
        player=player, name=loadout.name, defaults={"code": code, "current": True}
    )


@transaction.atomic
def use(player: Player, pk: int | None) -> None:
    """One that is saved, or with none the default."""
    accounts.lock_player(player.pk)
    own = SavedLoadout.objects.filter(player=player)
    own.update(current=False)
    if pk and not own.filter(pk=pk).update(current=True):
        raise Refused("That loadout has been deleted.")


def delete(player: Player, pk: int) -> None:
    SavedLoadout.objects.filter(player=player, pk=pk).delete()
