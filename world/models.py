"""Runs and their rooms. The catalog's ids are not constrained: a daily's may outlive their rows."""

import uuid
from typing import Any, get_args

from django.db import models
from django.utils import timezone

from dragons.catalog.models import Adventure, Clerk, Edition, HeroClass, Item, Monster
from dragons.catalog.models.base import choices
from dragons.heroes.models import Hero, Player
from dragons.rules.dungeon.rooms import RoomKind
from dragons.web.links import url

RANKING = ("-crown", "-depth", "rounds", "-kills")


class Course(models.Model):
    """A dungeon and a fresh hero that are the same for all who run it."""

    seed = models.CharField(max_length=64)
    edition = models.ForeignKey(Edition, models.PROTECT, related_name="+")
    hero_class = models.ForeignKey(HeroClass, models.PROTECT, related_name="+")

    class Meta:
        abstract = True


class Daily(Course):
    """One day's dungeon, fixed when its first player sets out."""

    day = models.DateField(primary_key=True)

    class Meta:
        verbose_name = "daily dungeon"

    def __str__(self) -> str:
        return f"Daily dungeon of {self.day}"


class Race(Course):
    """A game night's dungeon, fixed when its host starts it."""

    code = models.CharField(max_length=16, primary_key=True)  # The night's.
    adventure = models.PositiveBigIntegerField()  # Its id in the edition, or 0 for the first.

    def __str__(self) -> str:
        return f"Race {self.code}"


class Run(models.Model):
    """A hero's one journey down. It ends in death, and in victory unless it can go on alone."""

    hero = models.OneToOneField(Hero, models.CASCADE, primary_key=True)
    player = models.ForeignKey(Player, models.CASCADE, related_name="runs")
    daily = models.ForeignKey(Daily, models.PROTECT, null=True, related_name="runs")
    race = models.ForeignKey(Race, models.PROTECT, null=True, related_name="runs")
    adventure = models.ForeignKey(
        Adventure, models.PROTECT, null=True, db_constraint=False, related_name="+"
    )
    playtest = models.BooleanField(default=False)  # An editor's, which counts for nothing.
    seed = models.CharField(max_length=64)
    # The deepest room entered.
    depth = models.PositiveBigIntegerField(default=1)
    door = models.PositiveSmallIntegerField(default=0)
    kills = models.PositiveBigIntegerField(default=0)
    journey = models.TextField(default="{}")  # A `rules.dungeon.Journey`, as JSON.
    # Set by a victory: 1 more than its difficulty, and the rounds that it took in all.
    crown = models.PositiveSmallIntegerField(default=0)
    rounds = models.PositiveBigIntegerField(default=0)
    ended = models.DateTimeField(null=True)
    killer = models.TextField(blank=True)
    last_battle = models.CharField(max_length=16, blank=True)  # The code of the fatal one.

    class Meta:
        constraints = (models.UniqueConstraint(fields=["player", "daily"], name="one_try_a_day"),)
        indexes = (models.Index(fields=["daily", *RANKING], name="best_runs"),)

    def __str__(self) -> str:
        return f"{self.hero.name}'s run"

    def get_absolute_url(self) -> str:
        return url("room", self.pk)

    @property
    def course(self) -> dict[str, Any]:
        """A filter for the runs on the same course. It is empty if this one is on none."""
        ids = {"daily_id": self.daily_id, "race_id": self.race_id}
        return {name: key for name, key in ids.items() if key}


class Party(models.Model):
    """What the heroes who name it decide and do together. Whoever changes it has locked them."""

    code = models.CharField(max_length=16, primary_key=True)  # That of its invitation.
    ballot = models.TextField(default="{}")  # A `rules.dungeon.votes.Ballot`, as JSON.
    # When it last decided anything, or nothing if it has stopped for the day.
    active = models.DateTimeField(null=True, default=timezone.now)
    again = models.CharField(max_length=16, blank=True)  # The code of its next invitation.
    deeds = models.JSONField(default=dict)  # Each hero's tallies, by the hero's id.

    class Meta:
        verbose_name_plural = "parties"

    def __str__(self) -> str:
        return f"Party {self.code}"

    @property
    def page(self) -> str:
        """Its invitation, which leads members to their runs, and names its panel and its chat."""
        return url("challenge", self.code)


class Room(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    run = models.ForeignKey(Run, models.CASCADE, db_index=False, related_name="rooms")
    # Rooms only go with their whole run. A cascade along the chain would recurse once for each.
    previous = models.OneToOneField("self", models.DO_NOTHING, null=True, related_name="next")
    depth = models.PositiveBigIntegerField()
    door = models.PositiveSmallIntegerField()
    kind = models.CharField(max_length=10, choices=choices(get_args(RoomKind)))
    cleared = models.BooleanField(default=False)
    closed = models.BooleanField(default=False)  # Its doors, while the hero rests.
    blessing = models.CharField(max_length=10, blank=True)  # What its shrine or camp gave.
    news = models.JSONField(default=list)  # What last happened there: see `rules.endings`.

    class Meta:
        constraints = (models.UniqueConstraint(fields=["run", "depth"], name="one_room_a_depth"),)

    def __str__(self) -> str:
        return f"Depth {self.depth}"


class Enemy(models.Model):
    room = models.ForeignKey(Room, models.CASCADE, related_name="enemies")
    monster = models.ForeignKey(Monster, models.PROTECT, db_constraint=False, related_name="+")
    slain = models.BooleanField(default=False)

    class Meta:
        ordering = ("id",)
        verbose_name_plural = "enemies"

    def __str__(self) -> str:
        return f"An enemy in room {self.room_id}"


class FloorItem(models.Model):
    room = models.ForeignKey(Room, models.CASCADE, related_name="floor")
    item = models.ForeignKey(Item, models.PROTECT, db_constraint=False, related_name="+")
    durability = models.PositiveIntegerField()

    class Meta:
        ordering = ("id",)

    def __str__(self) -> str:
        return f"An item on the floor of room {self.room_id}"


class Stall(models.Model):
    """A clerk whom the hero has met, in the room where they last turned up."""

    run = models.ForeignKey(Run, models.CASCADE, db_index=False, related_name="stalls")
    clerk = models.ForeignKey(Clerk, models.PROTECT, db_constraint=False, related_name="+")
    room = models.ForeignKey(Room, models.CASCADE, related_name="clerks")
    sold = models.JSONField(default=list)  # Item ids, since the clerk turned up there.
    memory = models.TextField(default="{}")  # A `rules.prices.Memory`, as JSON.

    class Meta:
        constraints = (models.UniqueConstraint(fields=["run", "clerk"], name="one_stall_a_clerk"),)

    def __str__(self) -> str:
        return f"A stall in room {self.room_id}"


class Sighting(models.Model):
    """A page of a player's bestiary."""

    player = models.ForeignKey(Player, models.CASCADE, db_index=False, related_name="sightings")
    monster = models.ForeignKey(Monster, models.CASCADE, related_name="+")
    kills = models.PositiveBigIntegerField(default=0)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["player", "monster"], name="met_once"),)

    def __str__(self) -> str:
        return self.monster.name


class Chronicle(models.Model):
    """What a player keeps from run to run. Its numbers are the catalog's ids."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    achievements = models.JSONField(default=list)  # Each with the run that earned it.
    relics = models.JSONField(default=list)
    events = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"The chronicle of player {self.pk}"
