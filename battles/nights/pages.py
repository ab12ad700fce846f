"""A night's page and its television, as parts. What all viewers share is drawn once."""

from collections.abc import Collection, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from markupsafe import Markup

from battles.models import Entrant, Night
from battles.nights import actions, director
from battles.nights.state import State
from dragons.catalog import snapshot
from dragons.heroes import store
from dragons.rules.content import Look
from dragons.rules.nights.places import Score
from dragons.web import rows
from dragons.web.attendance import Tab
from dragons.web.boards import Parts
from dragons.web.fragments import macro
from dragons.web.links import code_in, url

CONTROLS = "steering", "removals", "calls"  # The host's.
CROWD = 16
HEROLESS = Look("creatures/ghost", "#9fb4d8")
NO_LISTS = {name: Markup('<div id="{}"></div>').format(name) for name in ("table", "bouts")}

_by_code = rows.prepared(lambda code: Night.objects.filter(code=code))
_on_television = rows.prepared(
    lambda code: Night.objects.filter(television=code).order_by("-pk")[:1]
)


class Person(NamedTuple):
    """An entrant, as everyone is shown them."""

    id: int
    name: str
    look: Look
    note: str  # What keeps them from playing.


def is_television(page: str) -> bool:
    return page.startswith("/tv/")


def night_at(page: str) -> Night | None:
    find = _on_television if is_television(page) else _by_code
    return next(iter(find(code_in(page))), None)


class NightPage:
    """The templates in `nights/` are given one of these."""

    def __init__(self, night: Night, *, television: bool = False) -> None:
        self.night, self.state, self.television = night, State(night), television
        self.kind, self.catalog = director.kind_of(night), snapshot.current()
        self.format = self.catalog.formats.get(night.format_id or 0)
        self.places = director.ranking(self.state)
        self.table = self.kind.table(self.state) if night.started else None
        self.battles = self.kind.battles(self.state)
        self.open = not actions.obstacle(self.state, None)
        self.hostless = actions.host_has_gone(night)
        self.people = {pk: self._person(pk) for pk in self.state.entrants}

    def _person(self, pk: int) -> Person:
        entrant = self.state.entrants[pk]
        hero = entrant.player and entrant.player.hero
        look = store.bare(hero, self.catalog).look if hero else HEROLESS
        bout = self.state.bout_of.get(pk)
        idle = self.night.ended or (bout and bout.battle)
        note = self.state.hindrance if self.kind.duels else self.state.absence
        return Person(pk, entrant.name, look, "" if idle else note(entrant))

    @cached_property
    def ranked(self) -> list[Person]:
        """Those with a place, and then those who have yet to earn one."""
        unplaced = (entrant.pk for entrant in self.state.staying if entrant.pk not in self.places)
        return [self.people[pk] for pk in (*self.places, *unplaced)]

    @cached_property
    def scores(self) -> Mapping[int, Score]:
        return self.kind.scores(self.state)

    def way_on(self, entrant: Entrant) -> str:
        """The page where they should be, unless it is this one."""
        if self.night.following and not entrant.gone:
            return url("night", self.night.following)
        return self.kind.way_on(self.state, entrant.pk)

    def render(self, name: str, *values: Any, template: str = "parts") -> Markup:
        return macro(f"nights/{template}.html", name)(self, *values)

    @cached_property
    def shared(self) -> dict[str, Markup]:
        return {name: self.render(name) for name in ("heading", "podium")}

    @cached_property
    def lists(self) -> dict[str, Markup]:
        table = self.render("table", template=self.kind.key if self.night.started else "gathering")
        return {"table": table, "bouts": self.render("bouts")}

    def parts(self, player_id: int) -> dict[str, Markup]:
        if self.television:
            return {**self.shared, **self.lists, "cue": self.render("cue", None, "", "")}
        entrant = self.state.by_player.get(player_id)
        bout = self.state.bout_of.get(entrant.pk) if entrant else None
        hosting, playing = player_id == self.night.host_id, bool(entrant and not entrant.gone)
        obstacle = "" if playing else actions.obstacle(self.state, player_id)
        # A page that was drawn for another role loads again.
        role = f"{'host' if hosting else 'guest'} {'in' if playing else 'out'}"
        running = playing and self.night.started and not self.night.ended
        news = self.render("news", entrant, bout, template=self.kind.key) if running else ""
        parts = {
            **self.shared,
            # The lists change with every result, so in a crowd they are not sent to fighters.
            **(NO_LISTS if bout and bout.battle and len(self.people) > CROWD else self.lists),
            "you": self.render("you", entrant if playing else None, hosting, news),
            "obstacle": self.render("obstacle", obstacle),
            "cue": self.render("cue", entrant, bout.battle if bout else "", role),
        }
        return parts | {name: self.render(name) for name in CONTROLS if hosting}


def _read(viewers: Collection[Tab]) -> dict[str, NightPage | None]:
    nights = {page: night_at(page) for page in {page for page, _ in viewers}}
    return {
        page: NightPage(night, television=is_television(page)) if night else None
        for page, night in nights.items()
    }


def draw(viewers: Collection[Tab]) -> dict[Tab, Parts]:
    drawn = _read(viewers)
    return {
        (page, player): shown.parts(player) if (shown := drawn[page]) else {}
        for page, player in viewers
    }


def draw_strips(viewers: Collection[Tab]) -> dict[Tab, Parts]:
    """What racers see of a race from their own dungeons."""
    drawn = _read(viewers)

    def strip(shown: NightPage | None, player: int) -> Parts:
        entrant = shown.state.by_player.get(player) if shown else None
        if not (shown and entrant and entrant.pk in shown.state.runs):
            return {}
        return {"race": shown.render("strip", entrant, template="race")}

    return {(page, player): strip(drawn[page], player) for page, player in viewers}
