"""What an effect can do, to whom, and how its amount is measured."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Literal, NamedTuple

from dragons.rules.amounts import share_of
from dragons.rules.combat import damage, statuses
from dragons.rules.combat.conditions import Occasion
from dragons.rules.combat.events import Event
from dragons.rules.combat.turns import attempt
from dragons.rules.combat.wear import repair, wear
from dragons.rules.effects import Effect

if TYPE_CHECKING:
    from dragons.rules.combat.round import Round


class Target(NamedTuple):
    words: str
    seats: Callable[[Occasion], list[int]]
    needs: str = ""  # The part of the occasion that it takes, if not every moment has it.


def _most_hurt(occasion: Occasion) -> list[int]:
    others = occasion.fight.others(occasion.seat)
    return others and [occasion.fight.weakest(others)]


TARGETS = {
    "self": Target("{you}", lambda o: [o.seat]),
    "foe": Target("the foe", lambda o: [o.foe], "foe"),
    "foes": Target("every foe", lambda o: o.fight.foes(o.seat)),
    "allies": Target("everyone on {your} side", lambda o: o.fight.allies(o.seat)),
    "ally": Target("that ally", lambda o: [o.foe], "ally"),
    "others": Target("every ally", lambda o: o.fight.others(o.seat)),
    "weakest": Target("the most hurt ally", _most_hurt),
}


class Measure(NamedTuple):
    """An amount is a percentage of `whole`, which is found for an occasion and a target."""

    words: str
    whole: Callable[[Occasion, int], float]
    needs: str = ""


def _gold(occasion: Occasion) -> int:
    hero = occasion.fight.fighters[occasion.seat].hero
    return hero.gold if hero else 0


MEASURES = {
    "points": Measure("{points} {unit}", lambda o, _: 100),
    # As a move's power, it grows with the fighter.
    "power": Measure("{power} {unit}", lambda o, _: 10 * o.me.stats.might),
    "share": Measure("{unit} equal to {percent} of {that}", lambda o, _: o.amount, "amount"),
    "health": Measure(
        "{unit} equal to {percent} of full health",
        lambda o, target: o.fight.fighters[target].stats.health,
    ),
    "barrier": Measure(
        "{unit} equal to {percent} of {your} barriers",
        lambda o, _: o.me.barrier,
    ),
    "gold": Measure("{unit} equal to {percent} of {your} gold", lambda o, _: _gold(o)),
}


class Use(NamedTuple):
    """An effect that is acting on one standing target, with its amount worked out."""

    effect: Effect
    occasion: Occasion
    target: int
    amount: int

    @property
    def seat(self) -> int:
        return self.occasion.seat


class Action(NamedTuple):
    words: str  # Filled in by `words.sentences`. Its subject is the target.
    resolve: Callable[["Round", Use], bool | None]  # True if it acted and left no event.
    # What the effect's amount is: a number to be measured, a change in percent, or a count.
    amount: Literal["damage", "health", "mana", "strength", "change", "times", "count", ""] = ""
    needs: str = ""
    announced: bool = True  # Whether the log needs a line to say where it came from.

    @property
    def measured(self) -> bool:
        return self.amount not in ("change", "times", "count", "")


def _damage(current: "Round", use: Use) -> None:
    cause = use.effect.source or use.effect.name
    current.hurt(Event("harms", use.seat, use.target, use.amount, cause))


def _leech(current: "Round", use: Use) -> None:
    patient = current.states[use.target]
    if patient.health < patient.stats.health:
        current.heal(use.seat, use.target, use.amount)


def _heal(current: "Round", use: Use) -> None:
    _leech(current, use._replace(amount=damage.healed(use.amount, current.states[use.target])))


def _mana(current: "Round", use: Use) -> None:
    patient = current.states[use.target]
    if patient.mana < patient.stats.mana:
        current.restore(use.seat, use.target, use.amount)


def _give(current: "Round", use: Use) -> None:
    if use.effect.status:
        current.give(use.seat, use.target, use.effect.status, use.amount)


def _remove(current: "Round", use: Use) -> None:
    state = current.states[use.target]
    if use.effect.status and (active := state.active(use.effect.status)):
        statuses.remove(state, active)
        current.events.append(Event("loses", use.seat, use.target, note=active.status.name))


def boost(effect: Effect) -> float:
    """The factor on a blow. A move's button asks here too."""
    return (100 + effect.amount) / 100


def _boost(current: "Round", use: Use) -> bool:
    current.boost *= boost(use.effect)
    return True


def _repeat(current: "Round", use: Use) -> None:
    move = use.occasion.move
    for _ in range(use.amount):
        if move and move.attacks and use.occasion.me.health and current.states[use.target].health:
            attempt(current, use.seat, move, use.target)


def _interrupt(current: "Round", use: Use) -> None:
    current.interrupt(use.seat, use.target)


def _enrage(current: "Round", use: Use) -> None:
    state = current.states[use.target]
    if current.fight.fighters[use.target].enraged_from and not state.enraged:
        state.enraged = True
        current.events.append(Event("enraged", use.target))


def _burst(current: "Round", use: Use) -> None:
    state = current.states[use.target]
    if use.effect.status and (active := state.active(use.effect.status)):
        _damage(current, use._replace(amount=active.damage * active.status.rounds))
        statuses.remove(state, active)


def _refresh(current: "Round", use: Use) -> bool:
    state, soonest = current.states[use.target], current.fight.round + 1
    before = state.ready_at
    state.ready_at = tuple(max(soonest, at - use.amount) if at > soonest else at for at in before)
    return state.ready_at != before


def _repair(current: "Round", use: Use) -> bool:
    hero = current.fight.fighters[use.target].hero
    return bool(hero and repair(current.states[use.target], hero, use.amount))


def _corrode(current: "Round", use: Use) -> bool:
    if hero := current.fight.fighters[use.target].hero:
        current.events += wear(current.fight, hero, use.target, lambda _: True, use.amount)
    return bool(hero)


ACTIONS = {
    "damage": Action("{you} take{s} {amount}", _damage, "damage", announced=False),
    "heal": Action("{you} recover{s} {amount}", _heal, "health"),
    # A heal that no status weakens.
    "leech": Action("{you} steal{s} {amount}", _leech, "health"),
    "mana": Action("{you} recover{s} {amount}", _mana, "mana"),
    "give": Action("{you} {are} {adjective}{rules}", _give, "strength"),
    "remove": Action("{you} {are} no longer {adjective}", _remove, announced=False),
    "boost": Action("the blow deals {change}", _boost, "change", needs="blow"),
    "repeat": Action("{you} {are} attacked {times}", _repeat, "times", needs="own_move"),
    "interrupt": Action("{you} lose{s} any wind-up", _interrupt),
    "enrage": Action("{you} {are} enraged", _enrage),
    "burst": Action(
        "{you} {are} no longer {adjective}, but take{s} its full damage at once",
        _burst,
        announced=False,
    ),
    "refresh": Action("{you} ha{ve} every cooldown cut by {count}", _refresh, "count"),
    "repair": Action("{you} ha{ve} all worn gear mended by {count}", _repair, "count"),
    "corrode": Action("{you} ha{ve} all worn gear worn down by {count}", _corrode, "count"),
}


def amount_of(effect: Effect, occasion: Occasion, target: int, stacks: int) -> int:
    if not ACTIONS[effect.action].measured:
        return effect.amount
    whole = MEASURES[effect.measure].whole(occasion, target)
    return share_of(whole, effect.amount * stacks) if whole else 0
