"""A round being resolved, and the moments in it at which effects act."""

from typing import NamedTuple

from msgspec.structs import replace

from dragons.rules.amounts import share_of
from dragons.rules.combat import damage, statuses
from dragons.rules.combat.actions import ACTIONS, TARGETS, Use, amount_of
from dragons.rules.combat.conditions import Occasion, holds
from dragons.rules.combat.events import Event
from dragons.rules.combat.fight import (
    NOBODY,
    WAIT,
    Fight,
    Outcome,
    Pick,
    State,
    move_of,
    spared,
    targets,
)
from dragons.rules.combat.wear import wear
from dragons.rules.content import is_armor
from dragons.rules.dice import Dice
from dragons.rules.effects import Effect, Status
from dragons.rules.moves import ATTACKS, Move, Stance

D100 = 100


class Moment(NamedTuple):
    words: str  # Filled in by `words.sentence`.
    # What an effect can draw on then: a foe, an ally, an amount, a move, that the move is the
    # owner's own, or a blow whose damage is still to be worked out.
    has: tuple[str, ...] = ()
    amount: str = ""  # What its amount is, in words.
    stances: tuple[Stance, ...] = ()  # The only moves of one's own with which it can come.


_ATTACKING = ("foe", "move", "own_move")
MOMENTS = {
    "start": Moment("when a fight begins"),
    "use": Moment("after {your} move", _ATTACKING),
    "attack": Moment("when {you} attack{s}", ("foe", "move", "blow"), stances=ATTACKS),
    "defend": Moment("when {you} {are} attacked", ("foe", "move", "blow")),
    "hit": Moment("when {you} hit{s}", (*_ATTACKING, "amount"), "the damage dealt", ATTACKS),
    "miss": Moment("when {you} miss{es}", _ATTACKING, stances=ATTACKS),
    "struck": Moment("when {you} {are} hit", ("foe", "move", "amount"), "the damage taken"),
    "block": Moment(
        "when {you} block{s}", ("foe", "move", "amount"), "the damage blocked", ("guard",)
    ),
    "healed": Moment("when {you} {are} healed", ("amount",), "the healing"),
    "inflict": Moment("when {you} give{s} a foe a status", ("foe",)),
    "windup": Moment("when {you} wind{s} up", stances=("windup",)),
    "interrupt": Moment("when {you} interrupt{s} a wind-up", ("foe",)),
    "help": Moment("when {you} guard{s}, heal{s} or raise{s} an ally", ("ally",)),
    "ally_falls": Moment("when an ally falls"),
    "foe_falls": Moment("when a foe falls", ("foe", "amount"), "its last wound"),
    "fall": Moment("when {you} fall{s}", ("amount",), "the last wound"),
    "round_end": Moment("at the end of each round"),
}


def listed(moment: str, me: State, using: Move | None) -> dict[Effect, int]:
    """A fighter's effects for a moment, with their stacks. Two of a kind count once."""
    own = me.stats.effects + using.effects if using else me.stats.effects
    found = {effect: 1 for effect in own if effect.when == moment}
    if me.statuses:
        found.update(statuses.effects_of(me, moment))
    return found


def is_due(effect: Effect, occasion: Occasion) -> bool:
    spent = effect.limit and occasion.me.spent.count(effect.key) >= effect.limit
    return not spent and holds(effect, occasion)


class Round:
    """It works on copies of the fighters' states."""

    def __init__(self, before: Fight, dice: Dice) -> None:
        self.states = tuple(map(replace, before.states))
        self.fight = before.with_states(self.states, before.round)
        self.rules, self.has_effects, self.dice = before.rules, before.has_effects, dice
        self.events: list[Event] = [*before.opening]
        self.outcome: Outcome | None = None
        self.guards: dict[int, tuple[int, int]] = {}  # Guarded seat: (share blocked, by whom).
        self.staggered: set[int] = set()
        self.fleeing: tuple[int, ...] = ()
        self.fatal: list[Event] = []  # The wounds of those whose fall is yet to be judged.
        self.boost = 1.0  # What effects make of the blow that is being struck.
        if self.has_effects:
            self.using: dict[int, Move] = {}  # A move's effects hold until the round's end.
            self.chain: list[tuple[str, str]] = []  # The effects that led to what is happening.
            self.effects_left = self.rules.effects_a_round

    # Moves.

    def act(self, seat: int, pick: Pick) -> None:
        me, move = self.states[seat], move_of(self.fight, seat, pick)
        unleashed = me.wound_up == pick.move
        me.wound_up = None
        for active in me.statuses:
            if active.status.stuns and active.since < self.fight.round:
                self.events.append(Event("skips", seat, note=active.status.name))
                return
        if pick.move == WAIT:
            self.events.append(Event("waits", seat))
            return
        if move.stance == "windup" and seat in self.staggered:
            return
        if pick.move >= 0 and not unleashed:
            self.pay(seat, pick.move, move)
        if move.stance == "windup" and not unleashed:
            me.wound_up = pick.move
            self.events.append(Event("windup", seat, note=move.name))
            if self.has_effects:
                self.using[seat] = move
                self.trigger("windup", seat)
                self.judge()
            return
        self.events.append(Event("uses", seat, note=move.name))
        if self.has_effects:
            self.using[seat] = move
        reached, landed = targets(self.fight, seat, move, pick.target), False
        for target in reached:
            # A riposte or an effect can fell either of them between two targets.
            if me.health and (self.states[target].health or move.stance == "raise"):
                landed |= self.attempt(seat, move, target)
        if move.grazes:
            self.graze(seat, move, reached)
        if self.has_effects and me.health and (foes := self.fight.foes(seat)):
            self.trigger("use", seat, reached[0] if move.attacks else foes[0], move=move)
        if landed and (hero := self.fight.fighters[seat].hero):
            self.events += wear(
                self.fight, hero, seat, lambda i: i.type == "weapon" and i.kind == move.kind
            )
        self.judge()

    def passes(self, chance: int, purpose: str, seat: int, name: str) -> bool:
        return chance >= D100 or damage.hits(
            chance, self.dice.roll(D100, purpose, chance, seat, name)
        )

    def pay(self, seat: int, index: int, move: Move) -> None:
        me = self.states[seat]
        me.mana = max(0, me.mana - move.mana)
        me.used = (*me.used[:index], me.used[index] + 1, *me.used[index + 1 :])
        if move.cooldown:
            # A wind-up's rest begins once it could have been unleashed.
            ready = self.fight.round + move.cooldown + 1 + (move.stance == "windup")
            me.ready_at = (*me.ready_at[:index], ready, *me.ready_at[index + 1 :])

    def attempt(self, seat: int, move: Move, target: int) -> bool:
        """Try a move on one target. True if a blow landed."""
        if not self.passes(move.accuracy, "hit", seat, move.name):
            self.events.append(Event("miss", seat, target, note=move.kind))
            if self.has_effects and move.attacks:
                self.trigger("miss", seat, target, move=move)
        elif move.stance in ATTACKS:
            self.strike(seat, move, target)
            return True
        else:
            self.aid(seat, move, target)
        return False

    def graze(self, seat: int, move: Move, struck: list[int]) -> None:
        """A weaker blow at each of the other foes, which leaves no status and stops no wind-up."""
        weaker = replace(
            move, power=share_of(move.power, move.grazes), status=None, interrupts=False
        )
        for other in self.fight.foes(seat):
            if other not in struck and self.states[seat].health and self.states[other].health:
                self.attempt(seat, weaker, other)

    def aid(self, seat: int, move: Move, target: int) -> None:
        patient = self.states[target]
        if move.stance == "flee":
            self.flee(seat)
        elif move.stance == "raise":
            if not self.lift(seat, move, target):
                return
        elif move.stance == "guard":
            self.guards[target] = max(self.guards.get(target, (0, seat)), (move.power, seat))
            self.events.append(Event("guard", seat, target))
        else:
            if move.power:
                self.heal(seat, target, damage.healing(move, self.states[seat], patient))
            if move.restores:
                self.restore(seat, target, share_of(patient.stats.mana, move.restores))
        if self.has_effects and target != seat and (move.power or move.restores):
            self.trigger("help", seat, target)

    def flee(self, seat: int) -> None:
        """A side gets away once most of those who stand have made for the door."""
        self.fleeing += (seat,)
        standing = self.fight.allies(seat)
        if 2 * sum(ally in self.fleeing for ally in standing) > len(standing):
            self.events += [Event("flees", ally) for ally in standing]
            self.outcome = Outcome("flight")
        else:
            self.events.append(Event("beckons", seat))

    def lift(self, seat: int, move: Move, target: int) -> bool:
        """The fallen gets up with health that the raiser gives, and acts from the next round."""
        me, patient = self.states[seat], self.states[target]
        given = min(patient.stats.health, spared(me, move))
        if not given:
            return False
        me.health -= given
        patient.health, patient.statuses, patient.wound_up = given, (), None
        self.events.append(Event("raises", seat, target, given))
        return True

    def strike(self, seat: int, move: Move, target: int) -> None:
        me, foe, rules = self.states[seat], self.states[target], self.rules
        armor = rules.armor_least
        if damage.meets_armor(move, foe.stats):
            armor += self.dice.roll(rules.armor_most - armor + 1, "armor", 0, seat, move.name) - 1
        if self.has_effects:
            self.boost = 1.0
            self.trigger("attack", seat, target, move=move)
            self.trigger("defend", target, seat, move=move)
        full = amount = damage.blow(rules, move, me, foe, armor, self.boost)
        guard, guardian = self.guards.get(target, (0, target))
        blocked = guard and move.stance != "feint"
        if guard:
            amount = damage.against_guard(rules, move, full, guard)
            what = "blocked" if blocked else "punished"
            self.events.append(Event(what, seat, target, abs(full - amount)))
        dealt = self.hurt(Event("hit", seat, target, amount, move.kind))
        if foe.health and (hero := self.fight.fighters[target].hero):
            self.events += wear(self.fight, hero, target, is_armor)
        if foe.health and not blocked:
            if move.interrupts:
                self.interrupt(seat, target)
            if move.status and self.passes(move.status_chance, "status", seat, move.name):
                self.give(seat, target, move.status, full)
        if self.has_effects:
            self.trigger("hit", seat, target, dealt, move)
        if amount < full and move.stance == "strike" and self.states[guardian].health:
            back = share_of(full - amount, rules.riposte)
            self.hurt(Event("riposte", guardian, seat, back))
        if self.has_effects:
            self.trigger("struck", target, seat, dealt, move)
            if blocked and self.states[guardian].health:
                self.trigger("block", guardian, seat, full - amount, move)

    # What moves and effects both do.

    def hurt(self, wound: Event) -> int:
        """Deal a wound, and give what is left of it after barriers."""
        victim = self.states[wound.target]
        if not victim.health:
            return 0
        for active in victim.statuses:
            if active.barrier and wound.amount:
                kept_off = statuses.absorb(victim, active, wound.amount)
                name = active.status.name
                self.events.append(replace(wound, what="absorbs", amount=kept_off, note=name))
                wound = replace(wound, amount=wound.amount - kept_off)
        if wound.amount or wound.what == "hit":
            self.events.append(wound)
        victim.health = max(0, victim.health - wound.amount)
        if not victim.health:
            self.fatal.append(wound)
        return wound.amount

    def heal(self, seat: int, target: int, amount: int) -> None:
        patient = self.states[target]
        gain = min(amount, patient.stats.health - patient.health)
        patient.health += gain
        self.events.append(Event("heal", seat, target, gain))
        if self.has_effects and gain:
            self.trigger("healed", target, amount=gain)

    def restore(self, seat: int, target: int, amount: int) -> None:
        patient = self.states[target]
        gain = min(amount, patient.stats.mana - patient.mana)
        patient.mana += gain
        self.events.append(Event("mana", seat, target, gain))

    def interrupt(self, seat: int, target: int) -> None:
        foe = self.states[target]
        if foe.wound_up is not None:
            name = self.fight.fighters[target].moves[foe.wound_up].name
            self.events.append(Event("interrupted", seat, target, note=name))
            self.staggered.add(target)
            foe.wound_up = None
            if self.has_effects and target in self.fight.foes(seat):
                self.trigger("interrupt", seat, target)

    def give(self, seat: int, target: int, status: Status, strength: int) -> None:
        each, barrier = (share_of(strength, n) for n in (status.damage, status.absorbs))
        given = statuses.give(self.states[target], status, each, barrier, self.fight.round, seat)
        self.events.append(Event("gains" if given else "resists", seat, target, note=status.name))
        if given and self.has_effects and target in self.fight.foes(seat):
            self.trigger("inflict", seat, target)

    # Effects.

    def trigger(
        self, moment: str, seat: int, foe: int = NOBODY, amount: int = 0, move: Move | None = None
    ) -> None:
        """Let a fighter's effects act. No chain holds an effect twice, or outruns the rules."""
        if not (effects := listed(moment, self.states[seat], self.using.get(seat))):
            return
        occasion = Occasion(self.fight, seat, foe, amount, move)
        for effect, stacks in effects.items():
            if not self.effects_left or len(self.chain) >= self.rules.longest_chain:
                return
            if effect.key in self.chain or not is_due(effect, occasion):
                continue
            name = effect.source or effect.name
            if self.passes(effect.chance, "effect", seat, name):
                self.effects_left -= 1
                self.chain.append(effect.key)
                self.apply(effect, stacks, occasion)
                self.chain.pop()

    def apply(self, effect: Effect, stacks: int, occasion: Occasion) -> None:
        """An effect that finds nothing to do is neither announced nor counted against its limit."""
        action, first, acted = ACTIONS[effect.action], len(self.events), False
        for target in TARGETS[effect.target].seats(occasion):
            amount = amount_of(effect, occasion, target, stacks)
            if self.states[target].health and (amount or not effect.amount):
                acted |= bool(action.resolve(self, Use(effect, occasion, target, amount)))
        if acted or len(self.events) > first:
            if effect.limit:
                occasion.me.spent += (effect.key,)
            named = Event("effect", occasion.seat, note=effect.source)
            if effect.source and action.announced and self.events[first - 1 : first] != [named]:
                self.events.insert(first, named)

    # Endings.

    def judge(self) -> None:
        """End the fight if a side has fallen. Otherwise say who has."""
        while self.fatal:
            wounds, self.fatal = self.fatal, []
            if self.fight.alive(0) and self.fight.alive(1):
                self.events += [Event("falls", wound.target) for wound in wounds]
            for wound in wounds if self.has_effects else ():
                self.trigger("fall", wound.target, amount=wound.amount)
                for seat in self.fight.foes(wound.target):
                    self.trigger("foe_falls", seat, wound.target, wound.amount)
                for seat in self.fight.allies(wound.target):
                    self.trigger("ally_falls", seat)
            sides = {self.fight.fighters[seat].side for seat in self.fight.alive()}
            if len(sides) < 2:
                self.outcome = Outcome("knockout", sides.pop()) if sides else Outcome("draw")

    def close(self, seats: list[int]) -> None:
        """The end of a round: statuses hurt and run out, mana returns, and effects act.

        Whoever acted last suffers first, so that of two who bleed the quicker is left standing.
        """
        now = self.fight.round
        for seat in reversed(seats):
            me = self.states[seat]
            for active in me.statuses:
                if active.damage and active.since < now:
                    self.hurt(Event("lingers", seat, seat, active.damage, active.status.name))
            if self.has_effects and me.health:
                self.trigger("round_end", seat)
            if self.fatal:
                self.judge()
            if me.statuses:
                me.statuses = tuple([a for a in me.statuses if a.until > now and me.health])
            if self.outcome:
                return
            if me.stats.regain:
                me.mana = min(me.stats.mana, me.mana + me.stats.regain)
