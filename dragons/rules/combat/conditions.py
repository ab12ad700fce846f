"""What an effect can ask before it acts."""

from collections.abc import Callable
from typing import NamedTuple

from dragons.rules.combat.fight import NOBODY, Fight, State
from dragons.rules.effects import Effect, Status
from dragons.rules.heroes import gear
from dragons.rules.moves import KINDS, STANCE_NAMES, Move


class Occasion(NamedTuple):
    """One coming of a moment, as the effect's owner sees it."""

    fight: Fight
    seat: int
    foe: int = NOBODY  # Or the ally, at a moment that has one.
    amount: int = 0
    move: Move | None = None

    @property
    def me(self) -> State:
        return self.fight.states[self.seat]

    @property
    def other(self) -> State:
        return self.fight.states[self.foe]


class Condition(NamedTuple):
    words: str  # Filled in by `words.sentences`.
    holds: Callable[[Effect, Occasion], bool]
    needs: str = ""  # The part of the occasion that it looks at, if not every moment has it.


def _hurt(effect: Effect, state: State) -> bool:
    return 100 * state.health <= effect.condition_number * state.stats.health


def _has(effect: Effect, state: State) -> bool:
    return bool(effect.condition_status and state.active(effect.condition_status))


def _given_by_another(occasion: Occasion, bearer: int, striker: int, name: str = "") -> bool:
    """Whether someone else on the striker's side gave the bearer a status, or this one."""
    fighters = occasion.fight.fighters
    return any(
        active.giver not in (striker, NOBODY)
        and fighters[active.giver].side == fighters[striker].side
        and name in ("", active.status.name)
        for active in occasion.fight.states[bearer].statuses
    )


def _followed_up(effect: Effect, o: Occasion) -> bool:
    status = effect.condition_status
    return bool(status and _given_by_another(o, o.seat, o.foe, status.name))


def _style(occasion: Occasion) -> int:
    hero = occasion.fight.fighters[occasion.seat].hero
    return round(100 * gear.style(hero)) if hero else 0


def _load(occasion: Occasion) -> int:
    return occasion.fight.fighters[occasion.seat].load


def _frayed(effect: Effect, occasion: Occasion) -> bool:
    hero = occasion.fight.fighters[occasion.seat].hero
    pieces = zip(hero.worn if hero else (), occasion.me.durability, strict=True)
    return any(0 < 100 * left <= effect.condition_number * o.item.durability for o, left in pieces)


def _move_is(field: str, value: str, words: str) -> Condition:
    return Condition(f"the move is {words}", lambda _, o: getattr(o.move, field) == value, "move")


CONDITIONS: dict[str, Condition] = {
    "hurt": Condition("{your} health is {number}% or less", lambda e, o: _hurt(e, o.me)),
    "healthy": Condition("{your} health is above {number}%", lambda e, o: not _hurt(e, o.me)),
    "has": Condition("{you} {are} {adjective}", lambda e, o: _has(e, o.me)),
    "foe_hurt": Condition(
        "the foe's health is {number}% or less", lambda e, o: _hurt(e, o.other), "foe"
    ),
    "foe_healthy": Condition(
        "the foe's health is above {number}%", lambda e, o: not _hurt(e, o.other), "foe"
    ),
    "foe_has": Condition("the foe is {adjective}", lambda e, o: _has(e, o.other), "foe"),
    "foe_wound_up": Condition(
        "the foe is wound up", lambda _, o: o.other.wound_up is not None, "foe"
    ),
    "every": Condition(
        "the round is a multiple of {number}", lambda e, o: o.fight.round % e.condition_number == 0
    ),
    "outnumbered": Condition(
        "{you} {are} outnumbered",
        lambda _, o: len(o.fight.foes(o.seat)) > len(o.fight.allies(o.seat)),
    ),
    "accompanied": Condition("an ally stands", lambda _, o: len(o.fight.allies(o.seat)) > 1),
    "ally_hurt": Condition(
        "an ally's health is {number}% or less",
        lambda e, o: any(_hurt(e, o.fight.states[s]) for s in o.fight.others(o.seat)),
    ),
    "ally_fallen": Condition(
        "an ally has fallen", lambda _, o: any(s != o.seat for s in o.fight.fallen(o.seat))
    ),
    "foe_set_up": Condition(
        "an ally has given the foe a status",
        lambda _, o: _given_by_another(o, o.foe, o.seat),
        "foe",
    ),
    "set_up": Condition("the attacker's ally left {you} {adjective}", _followed_up, "foe"),
    "spell": Condition("the move costs mana", lambda _, o: bool(o.move and o.move.mana), "move"),
    "stylish": Condition(
        "{your} style is {number}% or more", lambda e, o: _style(o) >= e.condition_number
    ),
    "shabby": Condition(
        "{your} style is {number}% or less", lambda e, o: _style(o) <= e.condition_number
    ),
    "laden": Condition(
        "{your} backpack is {number}% full or more", lambda e, o: _load(o) >= e.condition_number
    ),
    "unladen": Condition(
        "{your} backpack is {number}% full or less", lambda e, o: _load(o) <= e.condition_number
    ),
    "frayed": Condition("a piece of {your} gear is worn down to {number}%", _frayed),
}
CONDITIONS.update((kind, _move_is("kind", kind, kind)) for kind in KINDS)
CONDITIONS.update((key, _move_is("stance", key, f"a {name}")) for key, name in STANCE_NAMES.items())


def sets_up(status: Status) -> bool:
    """Whether it does something only for the allies of whoever gave it."""
    return any(effect.condition == "set_up" for effect in status.effects)


def holds(effect: Effect, occasion: Occasion) -> bool:
    return not effect.condition or CONDITIONS[effect.condition].holds(effect, occasion)
