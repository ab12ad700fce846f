"""The tip in a practice duel. Its claims come from playing the round out.

It knows what the player does: never the dice, nor a pick that is not shown.
"""

from battles.live.tips import answer_to_a_windup
from dragons.rules.ai.dice_tree import outcomes
from dragons.rules.combat.endings import listed
from dragons.rules.combat.fight import Fight, Pick, legal_moves, move_of, obstacles
from dragons.rules.combat.previews import blow_range
from dragons.rules.moves import Move

PUPIL, FOE = 0, 1
# For each thing that a foe can show: what it is, why it has an answer, and the answers, best first.
SIGNS = {
    "strike": ("a strike", "A guard beats it.", ("guard",)),
    "guard": ("a guard", "A feint beats it.", ("feint",)),
    "feint": ("a feint", "Do not guard: a strike beats it.", ("strike",)),
    "windup": ("a wind-up", "It lands next round, so strike freely.", ("strike",)),
    "unleash": ("the wound-up blow", "Stop it!", ("interrupt", "guard")),
}
WATCHED = {
    "guard": "it blocks a strike, and hits back",
    "windup": "it takes a round to wind up, and then lands hard",
}


def advice(fight: Fight, intents: dict[int, Pick]) -> str:
    """Nothing, if the ordinary tip will do."""
    if intent := intents.get(FOE):
        return _answer(fight, intent)
    if (wound_up := fight.states[FOE].wound_up) is not None:
        return _finish(fight, sure_only=True) or _threat(fight, wound_up)
    if fight.states[PUPIL].wound_up is not None:
        return _finish(fight, sure_only=True)
    return _finish(fight, sure_only=False) or _read(fight) or _budget(fight)


def _role(move: Move) -> str:
    return "interrupt" if move.interrupts else move.stance


def _ready(fight: Fight, seat: int) -> dict[int, Move]:
    return {i: fight.fighters[seat].moves[i] for i in legal_moves(fight, seat) if i >= 0}


def _span(*amounts: int) -> str:
    least, most = max(0, min(amounts)), max(0, *amounts)
    return f"{least:,}" if least == most else f"{least:,}–{most:,}"


def _answer(fight: Fight, intent: Pick) -> str:
    """A sign comes with its answer, until the pupil has seen it and has tried one."""
    foe, ready = fight.states[FOE], _ready(fight, PUPIL)
    unleashed = foe.wound_up == intent.move
    sign = "unleash" if unleashed else move_of(fight, FOE, intent).stance
    if intent.move < 0 or sign not in SIGNS:
        return ""
    what, why, roles = SIGNS[sign]
    answers = next(filter(None, ([i for i in ready if _role(ready[i]) == r] for r in roles)), None)
    if not answers:
        moves = zip(fight.fighters[PUPIL].moves, obstacles(fight, PUPIL), strict=True)
        barred = [f" ({move.name}: {bar})" for move, bar in moves if _role(move) in roles]
        return f"Its tag shows {what}, and you have no answer ready{''.join(barred[:1])}."
    if foe.used[intent.move] > unleashed and any(fight.states[PUPIL].used[i] for i in answers):
        return f"Its tag shows {what} again. What was the answer?"
    best = max(answers, key=lambda index: (ready[index].accuracy, ready[index].power))
    ends = [after for _, after in outcomes(fight, {PUPIL: Pick(best), FOE: intent})]
    taken, dealt = (
        _span(*(fight.states[seat].health - end.states[seat].health for end in ends))
        for seat in (PUPIL, FOE)
    )
    move = ready[best]
    cost = f", for {move.mana} mana" if move.mana else ""
    return f"Its tag shows {what}. {why} With {move.name} you deal {dealt} and take {taken}{cost}."


def _chance(fight: Fight, mine: int, theirs: int) -> float:
    ends = outcomes(fight, {PUPIL: Pick(mine), FOE: Pick(theirs)})
    return round(sum(p for p, end in ends if end.outcome and end.outcome.winner == PUPIL), 6)


def _finishers(fight: Fight) -> dict[int, dict[int, float]]:
    """For each blow that is big enough to win now, its chance against each of the foe's picks."""
    if any(state.stats.protection for state in fight.states):
        return {}  # Armor's roll is not among the outcomes.
    return {
        index: {reply: _chance(fight, index, reply) for reply in legal_moves(fight, FOE)}
        for index, move in _ready(fight, PUPIL).items()
        if move.attacks and blow_range(fight, PUPIL, move, FOE)[1] >= fight.states[FOE].health
    }


def _finish(fight: Fight, *, sure_only: bool) -> str:
    finishers, foe = _finishers(fight), fight.fighters[FOE].name
    if not finishers:
        return ""
    index = max(finishers, key=lambda each: sorted(finishers[each].values(), reverse=True))
    name, chances = fight.fighters[PUPIL].moves[index].name, finishers[index]
    best = max(chances.values())
    worse = [move_of(fight, FOE, Pick(reply)).name for reply in chances if chances[reply] < best]
    if best == 1 and not worse:
        return f"Your {name} wins now, whatever {foe} picks."
    if sure_only or not best or len(worse) > 1:
        return ""
    odds = f" {min(best, 0.99):.0%} of the time" if best < 1 else ""
    unless = f", unless {foe} picks {worse[0]}" if worse else ""
    return f"Your {name} wins now{odds}{unless}."


def _threat(fight: Fight, wound_up: int) -> str:
    foe = fight.fighters[FOE]
    blow = _span(*blow_range(fight, FOE, foe.moves[wound_up], PUPIL))
    answer = answer_to_a_windup(_ready(fight, PUPIL).values())
    return f"{foe.name} has wound up: {foe.moves[wound_up].name} can land now, for {blow}. {answer}"


def _read(fight: Fight) -> str:
    """What the foe's row of moves gives away."""
    foe, ready = fight.fighters[FOE], _ready(fight, FOE).values()
    guards = [move for move in foe.moves if move.stance == "guard"]
    if guards and not any(guard in ready for guard in guards):
        return f"{foe.name} cannot guard this round: a good time for your biggest strike."
    if dear := [move.name for move in foe.moves if move.mana > fight.states[FOE].mana]:
        return f"{foe.name} has too little mana for {listed(dear)} this round."
    if fight.round == 1 and (sly := [move for move in ready if move.stance in WATCHED]):
        what = WATCHED[sly[0].stance]
        return f"You both pick in secret. Watch for {foe.name}'s {sly[0].name}: {what}."
    return ""


def _budget(fight: Fight) -> str:
    """Once some mana has been spent."""
    me = fight.states[PUPIL]
    spell = max(fight.fighters[PUPIL].moves, key=lambda move: move.mana)
    if not spell.mana or me.mana == me.stats.mana or me.statuses:
        return ""
    return f"You have {me.mana} mana left, and {spell.name} costs {spell.mana}."
