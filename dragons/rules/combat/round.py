"""A round being resolved: what moves and effects both do to a fighter, and how it ends."""

from msgspec.structs import replace

from dragons.rules.amounts import share_of
from dragons.rules.combat import statuses
from dragons.rules.combat.actions import ACTIONS, TARGETS, Use, amount_of
from dragons.rules.combat.conditions import Occasion
from dragons.rules.combat.events import Event
from dragons.rules.combat.fight import (
    NOBODY,
    Fight,
    Outcome,
)
from dragons.rules.combat.moments import effects_at, is_due
from dragons.rules.dice import D100, Dice, passes
from dragons.rules.effects import Effect, Status
from dragons.rules.moves import Move


class Round:
    """It works on copies of the fighters' states."""

    def __init__(self, before: Fight, dice: Dice) -> None:
        self.states = tuple(map(replace, before.states))
        self.fight = before.with_states(self.states, before.round)
        self.rules, self.has_effects, self.dice = before.rules, before.has_effects, dice
        self.events: list[Event] = [*before.opening]
        self.outcome: Outcome | None = None
        self.guards: dict[int, tuple[int, int]] = {}  # Guarded seat: (share blocked, by whom).
        self.interrupted: set[int] = set()
        self.fleeing: tuple[int, ...] = ()
        self.fatal: list[Event] = []  # The wounds of those whose fall is yet to be settled.
        self.boost = 1.0  # What effects make of the blow that is being struck.
        if self.has_effects:
            self.using: dict[int, Move] = {}  # A move's effects hold until the round's end.
            self.chain: list[tuple[str, str]] = []  # The effects that led to what is happening.
            self.effects_left = self.rules.effects_a_round

    def passes(self, chance: int, purpose: str, seat: int, name: str) -> bool:
        """What is certain rolls no die."""
        return chance >= D100 or passes(self.dice, chance, purpose, seat, name)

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
            self.interrupted.add(target)
            foe.wound_up = None
            if self.has_effects and target in self.fight.foes(seat):
                self.trigger("interrupt", seat, target)

    def give(self, seat: int, target: int, status: Status, strength: int) -> None:
        each, barrier = (share_of(strength, n) for n in (status.damage, status.absorbs))
        given = statuses.give(self.states[target], status, each, barrier, self.fight.round, seat)
        self.events.append(Event("gains" if given else "resists", seat, target, note=status.name))
        if given and self.has_effects and target in self.fight.foes(seat):
            self.trigger("inflict", seat, target)

    def trigger(
        self, moment: str, seat: int, foe: int = NOBODY, amount: int = 0, move: Move | None = None
    ) -> None:
        """Let a fighter's effects act. No chain holds an effect twice, or outruns the rules."""
        if not (effects := effects_at(moment, self.states[seat], self.using.get(seat))):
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

    def settle_falls(self) -> None:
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

    def end(self, seats: list[int]) -> None:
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
                self.settle_falls()
            if me.statuses:
                me.statuses = tuple([a for a in me.statuses if a.until > now and me.health])
            if self.outcome:
                return
            if me.stats.regain:
                me.mana = min(me.stats.mana, me.mana + me.stats.regain)
