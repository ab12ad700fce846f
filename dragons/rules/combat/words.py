"""Moves, statuses and effects in the words that buttons, cards, tips and the admin all use."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import filterfalse, groupby
from typing import Any

from dragons.rules.amounts import share_of
from dragons.rules.combat.actions import ACTIONS, MEASURES, TARGETS
from dragons.rules.combat.conditions import CONDITIONS
from dragons.rules.combat.damage import force
from dragons.rules.combat.fight import RULES, ActiveStatus, Fighter, Stats
from dragons.rules.combat.moments import MOMENTS
from dragons.rules.dice import D100
from dragons.rules.effects import Effect, Status
from dragons.rules.moves import PLAIN_DAMAGE, Move

# Whom a phrase is about, and the verb endings that go with them.
Voice = dict[str, str]
YOU: Voice = {"you": "you", "your": "your", "are": "are", "s": "", "es": "", "ve": "ve"}
IT: Voice = {"you": "it", "your": "its", "are": "is", "s": "s", "es": "es", "ve": "s"}
# The strength of a status that a move gives.
THE_BLOW = Effect("", "hit", "give", 100, "share")
# A moment and a condition that are said in one breath.
IDIOMS = {
    ("round_end", "every"): "after every {number} rounds",
    ("use", "windup"): "once {you} unleash{es} a wind-up",
    ("use", "guard"): "once {you} guard{s}",
}


def _change(percent: int) -> str:
    return f"{abs(max(-100, percent))}% {'more' if percent > 0 else 'less'}"


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def _amount(effect: Effect, unit: str, might: float, percent: int = 100, voice: Voice = YOU) -> str:
    """This percentage of an effect's amount."""
    points, power = share_of(100, effect.amount), share_of(10 * might, effect.amount)
    return MEASURES[effect.measure].words.format(
        **voice,
        unit=unit,
        points=f"{share_of(points, percent):,}",
        power=f"{share_of(power, percent):,}",
        percent=f"{effect.amount * percent / 100:g}%",
        that=MOMENTS[effect.when].amount,
    )


def _status_parts(status: Status, stacks: int, hurts: str, absorbs: str, might: float) -> list[str]:
    parts = (
        status.stuns and "cannot act",
        status.damage and f"takes {hurts} each round",
        status.absorbs and f"absorbs {absorbs}",
        status.dealt and f"deals {_change(status.dealt * stacks)}",
        status.taken and f"takes {_change(status.taken * stacks)}",
        status.healing and f"heals give {_change(status.healing * stacks)}",
        *_clauses(status.effects, IT, might, within=status),
    )
    return [part for part in parts if part]


def status_rules(status: Status, giver: Effect = THE_BLOW, might: float = PLAIN_DAMAGE) -> str:
    """All that a status does to its bearer, at the strength that this effect gives it."""
    hurts, absorbs = (_amount(giver, "damage", might, n) for n in (status.damage, status.absorbs))
    parts = (
        *_status_parts(status, 1, hurts, absorbs, might),
        status.stacks > 1 and f"stacks up to {status.stacks} times",
        status.stacks == 1 and status.damage and "does not stack",
        f"lasts {_count(status.rounds, 'round')}{' after this one' * status.stuns}",
        status.immunity and f"then immune for {_count(status.immunity, 'round')}",
    )
    return "; ".join(part for part in parts if part)


@lru_cache(maxsize=1024)
def active_rules(active: ActiveStatus, might: float) -> str:
    """What a status does to one who has it now."""
    hurts, absorbs = f"{active.damage:,} damage", f"{active.barrier:,} damage"
    return "; ".join(_status_parts(active.status, active.stacks, hurts, absorbs, might))


def _for_allies(effect: Effect) -> str:
    if effect.action == "boost":
        return f"allies' blows deal {_change(effect.amount)}"
    known = {("heal", "foe"): "heal them", ("damage", "allies"): "hurt every foe"}
    return f"allies' hits {known.get((effect.action, effect.target), 'do more')}"


def status_label(status: Status) -> str:
    """Its name, and as much of a hint as a button has room for."""
    hints = (
        status.stuns and "cannot act next round",
        status.dealt and f"deals {'more' if status.dealt > 0 else 'less'}",
        status.taken and f"takes {'more' if status.taken > 0 else 'less'}",
        status.stacks > 1 and "stacks",
        *(_for_allies(effect) for effect in status.effects if effect.condition == "set_up"),
    )
    hint = ", ".join(hint for hint in hints if hint)
    return f"{status.name} ({hint})" if hint else status.name


def _given_status(effect: Effect, might: float, brief: bool) -> str:
    """In brackets after a status that an effect gives. A button has room for a barrier's size."""
    if not (status := effect.status):
        return ""
    if not brief:
        return f" ({status_rules(status, effect, might)})"
    barrier = status.absorbs and _amount(effect, "damage", might, status.absorbs)
    return f" (absorbs {barrier})" if barrier else ""


def _lead(effect: Effect, voice: Voice, brief: bool) -> str:
    """When it acts. A move's button leaves out that this is when the move is used."""
    asked = effect.condition_status
    blanks = {**voice, "adjective": asked and asked.adjective, "number": effect.condition_number}
    if idiom := IDIOMS.get((effect.when, effect.condition)):
        return f"{idiom.format(**blanks)}, "
    implied = brief and effect.when in ("use", "attack", "hit")
    moment = "" if implied else f"{MOMENTS[effect.when].words}, "
    test = f"if {CONDITIONS[effect.condition].words}, " if effect.condition else ""
    return (moment + test).format(**blanks)


def _result(effect: Effect, voice: Voice, might: float, within: Status | None, brief: bool) -> str:
    action, status = ACTIONS[effect.action], effect.status
    subject = IT | {"you": TARGETS[effect.target].words.format(**voice)}
    itself = status and within and status.name == within.name
    then = action.words.format(
        **(voice if effect.target == "self" else subject),
        amount=_amount(effect, action.amount, might, voice=voice),
        count=effect.amount,
        change=_change(effect.amount),
        times=_count(effect.amount, "more time"),
        adjective=status and status.adjective,
        rules="" if itself else _given_status(effect, might, brief),
    )
    chance = f"there is a {effect.chance}% chance that " if effect.chance < D100 else ""
    limit = {0: "", 1: ", once a fight"}.get(effect.limit, f", {effect.limit} times a fight")
    return f"{chance}{then}{limit}"


def _clauses(
    effects: Iterable[Effect],
    voice: Voice,
    might: float,
    within: Status | None = None,
    *,
    brief: bool = False,
) -> list[str]:
    """Neighbours that always act together share a clause."""

    def occasion(effect: Effect) -> tuple[str, Effect | None]:
        by_itself = effect.chance < D100 or effect.limit
        return _lead(effect, voice, brief), effect if by_itself else None

    return [
        lead + ", and ".join(_result(effect, voice, might, within, brief) for effect in alike)
        for (lead, _), alike in groupby(effects, occasion)
    ]


def sentences(
    effects: Iterable[Effect], might: float = PLAIN_DAMAGE, voice: Voice = YOU
) -> list[str]:
    """Effects, as their owner reads them. In the voice `IT`, as a monster's foe does."""
    return [f"{clause[0].upper()}{clause[1:]}." for clause in _clauses(effects, voice, might)]


@lru_cache(maxsize=1024)
def foe_rules(effects: tuple[Effect, ...], might: float) -> str:
    """What a monster's own effects do, for a hero, who would take "the foe" for the monster."""
    rules = " ".join(sentences((effect for effect in effects if effect.source), might, IT))
    return re.sub(r"\bfoe\b", "hero", rules)


def _raises_damage(effect: Effect) -> bool:
    if effect.status:
        return effect.status.dealt > 0
    return (effect.when, effect.action) == ("attack", "boost") and effect.amount > 0


def threat(foes: Sequence[Fighter]) -> str:
    """For a door, since a hero cannot try the fight first."""
    blows = (force(move, foe.stats) for foe in foes for move in foe.moves if move.attacks)
    more = "+" * any(_raises_damage(effect) for foe in foes for effect in foe.stats.effects)
    health = sum(foe.stats.health for foe in foes)
    return f"{health:,} health, top blow {max(blows, default=0):,}{more}"


def explained(table: Mapping[str, Any]) -> list[tuple[str, str]]:
    """Each key of a closed set with its words, for a host to choose from."""
    blanks = dict.fromkeys(("number", "points", "power", "count"), "N") | {
        "adjective": "[status]",
        "rules": "",
        "change": "N% more",
        "times": "N more times",
        "percent": "N%",
        "that": "the moment's damage or healing",
        "unit": "damage",
    }
    pairs = []
    for key, entry in table.items():
        amount = {"amount": f"N {getattr(entry, 'amount', '')}"}
        subject = IT | {"you": "the target"} if table is ACTIONS else YOU
        pairs.append((key, f"{key}: {entry.words.format(**blanks | amount | subject)}"))
    return pairs


def _counted(effect: Effect) -> bool:
    """Whether it is sure to repeat its move, which `hits` says in short."""
    sure = effect.chance == D100 and not (effect.condition or effect.limit)
    return sure and (effect.when, effect.action, effect.target) == ("use", "repeat", "foe")


def hits(move: Move, more: int = 0) -> str:
    """After a blow's number: how often it is sure to be struck, if that is more than once."""
    times = 1 + more + sum(effect.amount for effect in move.effects if _counted(effect))
    return f"\xa0×{times}" if times > 1 else ""


def move_gist(move: Move, *, paid: bool = False) -> str:
    """A move's first line, with `{}` for what it deals or heals."""
    what = {
        "guard": f"blocks {move.power}%",
        "raise": f"gives {move.power}% of your health",
        "flee": "after their blows",
    }.get(
        move.stance, f"{{}} damage{hits(move)}" if move.attacks else "heals {}" * bool(move.power)
    )
    parts = (
        f"{what} +{move.restores}% mana".strip() if move.restores else what,
        (move.attacks or move.accuracy < D100) and f"{move.accuracy}% hit",
        move.mana and not paid and f"{move.mana}\xa0mana",
    )
    return " · ".join(part for part in parts if part)


def move_traits(
    move: Move, might: float, feint: int = RULES.feint, leaves: str | None = None
) -> str:
    """All else about it. A card gives the words for its status as `leaves`, and a button none."""
    chance = f"{move.status_chance}% " if move.status_chance < D100 else ""
    parts = (
        move.stance == "guard" and "beats strikes, loses to feints",
        move.stance == "raise" and "a fallen ally gets up, after their blows",
        move.stance == "feint" and f"×{feint} against a guard",
        move.stance == "windup" and "lands next round, unless interrupted",
        move.interrupts and "stops a wind-up",
        move.attacks and move.status and chance + (leaves or status_label(move.status)),
        move.area and ("hits every foe" if move.attacks else "for every ally"),
        move.attacks and move.priority > 1 and "quick",
        move.cooldown and f"cooldown\xa0{move.cooldown}",
        *_clauses(filterfalse(_counted, move.effects), YOU, might, brief=leaves is None),
    )
    return " · ".join(part for part in parts if part)


def move_figure(move: Move, stats: Stats) -> str:
    """The one number that says most about it."""
    if move.stance == "guard":
        return f"{move.power}%"
    return f"{'' if move.attacks else '+'}{force(move, stats):,}{hits(move)}" * bool(move.power)


def move_facts(move: Move, stats: Stats) -> str:
    """Both lines, for a card, where there is no target."""
    blow, status = force(move, stats), move.status
    giver = Effect("", "hit", "give", blow)
    leaves = f"{status.name} ({status_rules(status, giver, stats.might)})" if status else ""
    gist = move_gist(move).format(f"{blow:,} {move.kind}" if move.attacks else f"{blow:,}")
    return " · ".join(filter(None, (gist, move_traits(move, stats.might, leaves=leaves))))
