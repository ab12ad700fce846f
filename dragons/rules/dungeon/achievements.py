"""What an achievement can ask of a run."""

from collections.abc import Callable
from typing import NamedTuple

from dragons.rules.content import Achievement, Catalog, offered
from dragons.rules.dungeon.journey import Journey
from dragons.rules.heroes import gear, relics
from dragons.rules.heroes.hero import Hero


class Result(NamedTuple):
    """A run as it stands at a dragon's fall, a victory or a death."""

    hero: Hero
    journey: Journey
    depth: int
    kills: int
    daily: bool = False

    def cleared(self, *kinds: str) -> int:
        return sum(self.journey.rooms.get(kind, 0) for kind in kinds)


class Feat(NamedTuple):
    words: str  # With the `number`, and "at least" or "at most" in it.
    measure: Callable[[Result], int]


FEATS = {
    "depth": Feat("go {number} rooms deep", lambda r: r.depth),
    "kills": Feat("slay {number} monsters", lambda r: r.kills),
    "level": Feat("reach a level of {number}", lambda r: r.hero.level),
    "gold": Feat("hold {number} gold", lambda r: r.hero.gold),
    "style": Feat("wear a style of {number}%", lambda r: round(100 * gear.style(r.hero))),
    "relics": Feat("hold {number} relic{s}", lambda r: len(relics.held(r.hero, curses=False))),
    "curses": Feat("bear {number} curse{s}", lambda r: len(relics.held(r.hero, curses=True))),
    "moves": Feat("know {number} moves", lambda r: len(r.hero.known)),
    "upgrades": Feat("upgrade {number} move{s}", lambda r: len(r.hero.upgrades)),
    "dragons": Feat("slay {number} dragon{s}", lambda r: r.cleared("dragon", "hoard")),
    "hoards": Feat("take {number} hoard{s}", lambda r: r.cleared("hoard")),
    "elites": Feat("slay {number} elite{s}", lambda r: r.cleared("elite")),
    "events": Feat("meet {number} event{s}", lambda r: len(r.journey.met)),
    "clerks": Feat("open {number} door{s} to a clerk", lambda r: r.cleared("clerk")),
    "camps": Feat("stop at {number} camp{s}", lambda r: r.cleared("camp")),
    "rounds": Feat("fight {number} rounds", lambda r: r.journey.rounds),
    "difficulty": Feat("play at a difficulty of {number}", lambda r: r.journey.difficulty),
}


def is_met(achievement: Achievement, result: Result) -> bool:
    measured = FEATS[achievement.feat].measure(result) if achievement.feat else achievement.number
    return (
        (measured <= achievement.number if achievement.at_most else measured >= achievement.number)
        and achievement.hero_class_id in (None, result.hero.hero_class.id)
        and (not achievement.victory or bool(result.cleared("master")))
        and (not achievement.daily or result.daily)
    )


def met(result: Result, catalog: Catalog) -> list[Achievement]:
    return [each for each in offered(catalog.achievements) if is_met(each, result)]


def in_words(achievement: Achievement, catalog: Catalog) -> str:
    bound, number = "at most" if achievement.at_most else "at least", achievement.number
    feat = FEATS[achievement.feat].words if achievement.feat else ""
    demands = (
        "win" * achievement.victory,
        feat.format(number=f"{bound} {number:,}" if number else "no", s="s" * (number != 1)),
    )
    words = ", and ".join(filter(None, demands))
    if achievement.hero_class_id:
        words += f" as a {catalog.classes[achievement.hero_class_id].name}"
    return f"{words[:1].upper()}{words[1:]}{' in a daily' * achievement.daily}."
