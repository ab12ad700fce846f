"""The daily dungeon: an ordinary run, on a seed, a catalog and a class that the day fixes."""

from datetime import date

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from dragons.catalog import snapshot
from dragons.heroes import accounts, store
from dragons.heroes.models import Player
from dragons.rules.content import HeroClass, Rule
from dragons.rules.dungeon import terms
from dragons.web import privacy
from world import courses, runs
from world.models import Daily, Run
from world.place import journey_of


def today() -> date:
    return timezone.now().date()


def class_of(day: date) -> HeroClass:
    """Everyone's class that day. Until someone has set out, the classes simply take turns."""
    if daily := Daily.objects.filter(day=day).first():
        return snapshot.edition(daily.edition_id).classes[daily.hero_class_id]
    catalog = snapshot.current()
    classes = terms.classes_for(terms.adventure_of(catalog), catalog)
    return classes[day.toordinal() % len(classes)]


def twist_of(day: date) -> Rule | None:
    edition = Daily.objects.filter(day=day).values_list("edition", flat=True).first()
    return terms.twist_of(day.toordinal(), snapshot.edition(edition))


def current_run(player: Player) -> Run | None:
    """Today's try, or an earlier one that midnight has not cut short."""
    tries = Run.objects.filter(player=player, daily__isnull=False).select_related("hero")
    run = tries.order_by("-daily").first()
    return run if run and (run.daily_id == today() or not run.ended) else None


@transaction.atomic
def start(player: Player) -> Run:
    """Begin today's one try, or return it. An earlier day's run ends where it stands."""
    accounts.lock_player(player.pk)
    day = today()
    if run := current_run(player):
        if run.daily_id == day:
            return run
        with store.acting(player, run.pk) as loaded:
            runs.cut_short(loaded, run)
    daily, _ = Daily.objects.get_or_create(day=day, defaults=courses.fixed(class_of(day)))
    twist = twist_of(day)
    return courses.enter(Run(player=player, daily=daily), daily, twist=twist.id if twist else 0)


def ranked(day: date) -> QuerySet[Run]:
    """A guest could try again under another name, so only accounts with a password count."""
    entries = Run.objects.filter(daily=day, player__is_active=True)
    return entries.exclude(player__password__startswith=UNUSABLE_PASSWORD_PREFIX)


def result_line(run: Run, hero_class: HeroClass) -> str:
    dragons = "🐉" * min((run.depth - 1) // journey_of(run).region_rooms, 10)
    fate = f"💀 {run.killer}" if run.killer else "🚪 Walked away"
    if run.crown:
        fate = f"👑 Won in {run.rounds:,} rounds"
    return (
        f"{privacy.world().name}, {run.daily_id}: depth {run.depth:,} as a {hero_class.name} "
        f"⚔️{run.kills:,} {dragons}{fate}"
    )
