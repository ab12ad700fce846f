"""What a monster means to do next. It is shown to the players before they pick."""

from dragons.rules.combat.damage import force
from dragons.rules.combat.fight import WAIT, Fight, Pick, legal_moves
from dragons.rules.dice import Dice
from dragons.rules.moves import ATTACKS


def intent(fight: Fight, seat: int, dice: Dice) -> Pick:
    fighter, index = fight.fighters[seat], _choose(fight, seat, dice)
    if index == WAIT:
        return Pick(WAIT)
    if fighter.moves[index].stance not in ATTACKS:
        return Pick(index, fight.weakest(fight.allies(seat)))
    foes = fight.foes(seat)
    if fighter.tactic == "hunter" or len(foes) == 1:
        return Pick(index, fight.weakest(foes))
    return Pick(index, foes[dice.roll(len(foes), "target") - 1])


def _choose(fight: Fight, seat: int, dice: Dice) -> int:
    fighter, me = fight.fighters[seat], fight.states[seat]
    legal = legal_moves(fight, seat)
    if me.wound_up is not None and me.wound_up in legal:
        return me.wound_up
    moves, split = fighter.moves, fighter.enraged_from or len(fighter.moves)
    known = range(split, len(moves)) if me.enraged else range(split)
    options = [index for index in legal if index in known]
    if not options:
        return WAIT
    attacks = [index for index in options if moves[index].stance in ATTACKS]
    if fighter.tactic == "cycle":
        return min(options, key=me.used.__getitem__)
    if fighter.tactic == "brute" and attacks:
        return max(attacks, key=lambda index: force(moves[index], me.stats))
    if fighter.tactic == "wary":
        allies = [fight.states[ally] for ally in fight.allies(seat)]
        hurt = any(2 * ally.health < ally.stats.health for ally in allies)
        options = ([i for i in options if i not in attacks] if hurt else attacks) or options
    return options[dice.roll(len(options), "move") - 1]
