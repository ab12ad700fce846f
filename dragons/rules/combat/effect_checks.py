"""Why a status or an effect could never do what it says."""

from collections.abc import Iterator, Sequence

from dragons.rules.combat.actions import ACTIONS, MEASURES, TARGETS
from dragons.rules.combat.conditions import CONDITIONS
from dragons.rules.combat.moments import MOMENTS
from dragons.rules.combat.words import YOU
from dragons.rules.dice import D100
from dragons.rules.effects import NOW, Effect, Status
from dragons.rules.moves import Move

Complaints = Iterator[tuple[str, str]]  # (column, what is wrong)

MOST_REPEATS = 5
LEAST_CHANGE = -90
LACKS = {
    "foe": "no one foe is involved",
    "ally": "no one ally is involved",
    "amount": "there is no damage or healing to take a share of",
    "move": "no move is involved",
    "own_move": "its owner is not using a move",
    "blow": "no blow is about to land",
}


def _needs_strength(status: Status) -> bool:
    return bool(status.damage or status.absorbs)


def of_status(status: Status) -> Complaints:
    yield from of_list(status.effects, can_rage=True)
    factors = status.dealt or status.taken or status.healing
    if not (_needs_strength(status) or factors or status.stuns or status.effects):
        yield "damage", "does nothing. Give it damage, a change in percent, a stun or an effect."
    if status.stacks > 1 and status.immunity:
        yield "stacks", "can never stack, since its immunity begins with the first stack."
    for effect in status.effects:
        if effect.when == "start":
            yield "effects", f"lists “{effect.name}”, which acts before anyone has a status."


def of_move(move: Move) -> Complaints:
    yield from of_list(move.effects, can_rage=True)
    for effect in (effect for effect in move.effects if effect.when != NOW):
        stances = MOMENTS[effect.when].stances
        if effect.when == "start" or (stances and move.stance not in stances):
            when = MOMENTS[effect.when].words.format(**YOU)
            yield (
                "effects",
                f"lists “{effect.name}”, which acts {when}. That is never with this move.",
            )
        if effect.action == "repeat" and not move.attacks:
            yield "effects", f"lists “{effect.name}”, but only an attack can be repeated."


def of_list(effects: Sequence[Effect], *, can_rage: bool = False) -> Complaints:
    if len({effect.name for effect in effects}) < len(effects):
        yield "effects", "lists an effect twice."
    for effect in effects:
        if effect.when == NOW:
            yield "effects", f"lists “{effect.name}”, which is for events."
        if effect.action == "enrage" and effect.target == "self" and not can_rage:
            yield "effects", f"lists “{effect.name}”, which is for a monster with enraged moves."


def of_effect(effect: Effect) -> Complaints:
    yield from _timing(effect)
    yield from _amount(effect)
    action = ACTIONS[effect.action]
    condition = CONDITIONS[effect.condition].words if effect.condition else ""
    for column, asked, why in (
        ("status", "{adjective}" in action.words, f"its action is “{effect.action}”"),
        ("condition_status", "{adjective}" in condition, "of its condition"),
        ("condition_number", "{number}" in condition, "of its condition"),
    ):
        if asked != bool(getattr(effect, column)):
            verb = "needs a" if asked else "has no use for a"
            yield column, f"{verb} {column.replace('_', ' ')}, because {why}."


def _timing(effect: Effect) -> Complaints:
    moment, action = MOMENTS[effect.when], ACTIONS[effect.action]
    acts = f"acts {moment.words.format(**YOU)}"
    for column, need in (
        ("action", action.needs),
        ("target", TARGETS[effect.target].needs),
        ("measure", MEASURES[effect.measure].needs),
        ("condition", effect.condition and CONDITIONS[effect.condition].needs),
    ):
        if need and need not in moment.has:
            yield column, f"{acts}, when {LACKS[need]}. Choose another {column} or moment."
    if "blow" in moment.has and (action.needs != "blow" or effect.target != "self"):
        yield "action", f"{acts}, when all that it can do is “boost”, with the target “self”."
    if effect.when == "start" and (
        effect.chance < D100 or effect.action in ("damage", "burst", "corrode")
    ):
        yield "when", f"{acts}, when no dice are rolled and no one can be hurt."
    gone = {"fall": "self", "foe_falls": "foe"}.get(effect.when)
    if effect.target == gone:
        yield "target", f"{acts}, so its target has already fallen."
    if effect.action == "burst" and effect.status and not effect.status.damage:
        yield "status", "bursts a status that deals no damage."
    if effect.action == "repeat" and effect.target not in ("foe", "foes"):
        yield "target", "repeats an attack, so its target must be “foe” or “foes”."


def of_plain_amount(amount: int, *, needed: bool) -> Complaints:
    if needed and amount < 1:
        yield "amount", "needs an amount of 1 or more."
    elif amount and not needed:
        yield "amount", "has no use for an amount. Leave it at 0."


def _amount(effect: Effect) -> Complaints:
    action, amount = ACTIONS[effect.action], effect.amount
    no_strength = action.amount == "strength" and not (
        effect.status and _needs_strength(effect.status)
    )
    if action.amount != "change":
        yield from of_plain_amount(amount, needed=bool(action.amount) and not no_strength)
    elif not amount or amount < LEAST_CHANGE:
        yield "amount", f"needs a change in percent as its amount: {LEAST_CHANGE} or more, not 0."
    if action.amount == "times" and amount > MOST_REPEATS:
        yield "amount", f"can repeat an attack {MOST_REPEATS} times at most."
    if effect.measure != "points" and (no_strength or not action.measured):
        yield "measure", "has no amount to measure. Leave its measure at “points”."
