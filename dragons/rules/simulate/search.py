"""A search for the strongest loadouts.

A survey rates each move and passive. The best loadout that has each is a finalist, and the
finalists meet. A rival is bred to beat the best of them. Then both are measured, in fresh duels,
so that the luck that had them picked is no part of their scores.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from random import Random
from statistics import fmean, stdev
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from dragons.rules.ai.difficulties import best_mix
from dragons.rules.ai.lookahead import Lookahead
from dragons.rules.ai.matrix import against
from dragons.rules.combat import engine
from dragons.rules.combat.fight import Fight, Fighter, Pick, Picks, move_of
from dragons.rules.content import Catalog, Kit, Loadout
from dragons.rules.dice import QuickDice
from dragons.rules.heroes import loadouts
from dragons.rules.simulate import duels, ratings
from dragons.rules.simulate.playing import play_out

Bout = tuple[Fighter, Fighter, str]  # With a seed.
Map = Callable[[Callable[[Bout], Any], Sequence[Bout]], list[Any]]  # Such as an executor's.
Pair = tuple[Loadout, Loadout]

FEWEST = 100  # Duels.
# Shares of the duels. The best loadout has two finals: against the strong, and against its rival.
SURVEY, HEATS, FINAL = 0.3, 0.15, 0.15
BREEDING, TRYOUTS, RIVALS_HEAT = 0.12, 0.09, 0.04
GENERATIONS, CUTS = 3, 4
HOPEFULS = 5  # Of each kit, in the tryouts.
DARING = 0.04  # How far a survey's loadouts stray from what is thought best, for each part.
STRONG = 0.45  # The least that a strong loadout scores against the finalists.
PLAYED = 0.03  # The least share of a loadout's picks at which a move counts as part of it.


class Score(Struct, frozen=True):
    """A draw counts as half. The margin is half the width of the 95% interval."""

    value: float
    margin: float
    duels: int


class Finalist(Struct, frozen=True):
    code: str
    kit: str
    passive: str
    moves: dict[str, float]  # Each with its share of the picks.
    score: Score  # Against the other finalists.

    @property
    def is_strong(self) -> bool:
        return self.score.value >= STRONG


class Report(Struct, frozen=True):
    finalists: list[Finalist]  # The best first.
    best_against_strong: Score
    rival: Finalist  # Bred to beat the best. Its own score shows whether it is simply stronger.
    rival_against_best: Score
    in_strong: float  # The share of moves and passives that some strong loadout uses.
    unused: list[str]


def skill(bout: Bout) -> tuple[float, tuple[Counter[str], ...]]:
    """The first side's result between Merciless players, less its luck, and each side's picks.

    Luck is how far each round left the chance to win from where it was expected to. That is
    nothing on average, so taking it out changes no mean, and far fewer duels settle one.
    """
    first, second, seed = bout
    fight, dice = engine.begin((first, replace(second, side=1))), QuickDice(seed)
    lookahead, expected = Lookahead(fight), []

    def players(now: Fight, intents: Picks, history: Sequence[Picks]) -> Picks:
        payoffs = lookahead.payoffs(now)
        rows, columns = (best_mix(now, seat, history, payoffs) for seat in (0, 1))
        expected.extend(against([against(payoffs.chances, columns)], rows))
        mixes = zip(payoffs.moves, (rows, columns), strict=True)
        return {seat: Pick(dice.choices(*mix)[0]) for seat, mix in enumerate(mixes)}

    played = play_out(fight, players, dice)
    luck = sum(map(lookahead.glance, played.fights[1:])) - sum(expected)
    picks = (Counter(move_of(fight, s, each[s]).name for each in played.history) for s in (0, 1))
    return lookahead.glance(played.end) - luck, tuple(picks)


def result(bout: Bout) -> float:
    first, second, seed = bout
    winner = duels.duel(duels.Side(first), duels.Side(second), seed).winner
    return 0.5 if winner is None else 1 - winner


class Search:
    def __init__(self, catalog: Catalog, kits: list[Kit], battles: int, seed: int, each: Map):
        self.catalog, self.kits, self.battles, self.each = catalog, kits, battles, each
        self.random = Random(f"search:{seed}")

    def _play(self, how: Callable[[Bout], Any], pairs: Sequence[Pair]) -> list[Any]:
        fighters = {each: duels.bearer(each, self.catalog) for pair in pairs for each in pair}
        bouts = [(fighters[a], fighters[b], str(self.random.getrandbits(64))) for a, b in pairs]
        return self.each(how, bouts)

    def _parts(self, loadout: Loadout) -> set[ratings.Part]:
        return ratings.parts(loadout, self.catalog.kits[loadout.kit_id])

    def survey(self) -> ratings.Worths:
        """Dealt loadouts, then guesses at the best, of any shape, and last the likely finalists.

        A part that every guess has is hard to rate. Some finalists give it up, and show its worth.
        """
        random, count = self.random, int(SURVEY * self.battles / (GENERATIONS + 1))
        hands = [loadouts.dealt(random.choice(self.kits), random) for _ in range(count)]
        seen, worths = [], dict[ratings.Part, float]()
        for generation in range(GENERATIONS + 1):
            if generation == GENERATIONS:
                hands = self._field(worths)
            elif generation:
                hands = [self._guess(random.choice(self.kits), worths) for _ in range(count // 4)]
            pairs = [(random.choice(hands), random.choice(hands)) for _ in range(count)]
            for (a, b), (score, _) in zip(pairs, self._play(skill, pairs), strict=True):
                seen.append((self._parts(a), self._parts(b), score))
            worths = ratings.fit(seen)
        return worths

    def _field(self, worths: ratings.Worths) -> list[Loadout]:
        return [each for kit in self.kits for each in ratings.field(kit, worths)]

    def _guess(self, kit: Kit, worths: ratings.Worths) -> Loadout:
        gauss = self.random.gauss
        blurred = {part: gauss(worths.get(part, 0), DARING) for part in ratings.choices(kit)}
        return ratings.best(kit, {**worths, **blurred})

    def heats(self, field: list[Loadout]) -> dict[Loadout, Finalist]:
        """Each meets those after it in the field, in turn. The best comes first."""
        size = len(field)
        turns = range(max(1, int(HEATS * self.battles) // size))
        gaps = [1 + turn % max(1, size - 1) for turn in turns]
        met = self._meet([(field[i], field[(i + gap) % size]) for i in range(size) for gap in gaps])
        ranked = sorted(field, key=lambda each: -fmean(met[each][0]))
        return {each: self._finalist(each, *met[each]) for each in ranked}

    def _meet(self, pairs: Sequence[Pair]) -> dict[Loadout, tuple[list[float], Counter[str]]]:
        """Each loadout's scores and picks."""
        met = {each: (list[float](), Counter[str]()) for pair in pairs for each in pair}
        for pair, (score, picked) in zip(pairs, self._play(skill, pairs), strict=True):
            for loadout, own, counted in zip(pair, (score, 1 - score), picked, strict=True):
                met[loadout][0].append(own)
                met[loadout][1].update(counted)
        return met

    def _finalist(self, loadout: Loadout, scores: list[float], picks: Counter[str]) -> Finalist:
        fighter, count = duels.bearer(loadout, self.catalog), len(scores)
        return Finalist(
            code=loadouts.code(loadout),
            kit=self.catalog.kits[loadout.kit_id].name,
            passive=fighter.passive.name if fighter.passive else "",
            moves={move.name: picks[move.name] / picks.total() for move in fighter.moves},
            score=Score(fmean(scores), duels.Z * stdev(scores) / count**0.5, count),
        )

    def breed(self, best: Loadout, worths: ratings.Worths) -> list[Loadout]:
        """The likeliest of each kit to beat the best, by what each part is worth against it."""
        count, seen, rated = int(BREEDING * self.battles / GENERATIONS), [], worths
        for _ in range(GENERATIONS):
            hands = [self._guess(self.random.choice(self.kits), rated) for _ in range(count // 4)]
            pairs = [(hand, best) for hand in hands for _ in range(4)]
            for (hand, _), (score, _) in zip(pairs, self._play(skill, pairs), strict=True):
                seen.append((self._parts(hand), score))
            rated = ratings.refit(worths, self._parts(best), seen)
        bred = []
        for kit in self.kits:
            others = [each for each in ratings.field(kit, rated) if each != best]
            others.sort(key=lambda each: -ratings.worth(self._parts(each), rated))
            bred += others[:HOPEFULS]
        return bred or [best]

    def tryouts(self, best: Loadout, others: list[Loadout]) -> Loadout:
        """All try against the best, and the weaker half drops out, again and again."""
        scores = defaultdict(list)
        for _ in range(CUTS):
            tries = max(1, int(TRYOUTS * self.battles / CUTS) // len(others))
            pairs = [(each, best) for each in others for _ in range(tries)]
            for (each, _), (score, _) in zip(pairs, self._play(skill, pairs), strict=True):
                scores[each].append(score)
            others = sorted(others, key=lambda each: -fmean(scores[each]))[: -(-len(others) // 2)]
        return others[0]

    def final(self, loadout: Loadout, foes: list[Loadout]) -> Score:
        pairs = self._rounds(loadout, foes, FINAL)
        share = fmean(self._play(result, pairs))
        return Score(share, duels.margin(share, len(pairs)), len(pairs))

    def _rounds(self, loadout: Loadout, foes: list[Loadout], share: float) -> list[Pair]:
        count = int(share * self.battles)
        return [(loadout, foes[index * len(foes) // count]) for index in range(count)]

    def run(self) -> Report:
        worths = self.survey()
        finalists = self.heats(self._field(worths))
        best, *others = finalists
        rival = self.tryouts(best, self.breed(best, worths))
        rest = [each for each in finalists if each != rival] or [rival]
        met = self._meet(self._rounds(rival, rest, RIVALS_HEAT))
        strong = [each for each in finalists.values() if each.is_strong]
        used = {(each.kit, each.passive) for each in strong}
        used |= {(s.kit, move) for s in strong for move, n in s.moves.items() if n >= PLAYED}
        named = [(kit.name, move.name) for kit in self.kits for move in kit.pool.values()]
        named += [(kit.name, each.name) for kit in self.kits for each in kit.passives]
        unused = [name for kit, name in named if (kit, name) not in used]
        foes = [each for each in others if finalists[each].is_strong]
        return Report(
            finalists=list(finalists.values()),
            best_against_strong=self.final(best, foes or others or [best]),
            rival=self._finalist(rival, *met[rival]),
            rival_against_best=self.final(rival, [best]),
            in_strong=1 - len(unused) / len(named),
            unused=unused,
        )
