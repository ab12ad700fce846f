"""Dice that follow from a secret seed, so that anyone can check them afterwards."""

import hashlib
import hmac
from collections.abc import Iterable, Sequence
from random import Random
from typing import Protocol, TypeVar

from msgspec import Struct

D100 = 100

T = TypeVar("T")


class Roll(Struct, frozen=True, array_like=True, gc=False):
    """A roll in a fight is some seat's, for the move or the effect of this name."""

    purpose: str
    sides: int
    result: int
    needs: int = 0
    seat: int = -1
    name: str = ""


class Dice(Protocol):
    def roll(self, sides: int, purpose: str, needs: int = 0, seat: int = -1, name: str = "") -> int:
        """A number from 1 to `sides`. A roll that passes or fails `needs` that number or less."""


def passes(dice: Dice, chance: int, purpose: str, seat: int = -1, name: str = "") -> bool:
    """Whether a chance in percent is at least a d100."""
    return chance >= dice.roll(D100, purpose, chance, seat, name)


def draw(dice: Dice, options: Sequence[T]) -> T:
    return options[dice.roll(len(options), "draw") - 1]


def draw_several(dice: Dice, options: Iterable[T], count: int) -> list[T]:
    """Up to `count` of the options, none of them twice."""
    left, drawn = list(options), list[T]()
    while left and len(drawn) < count:
        drawn.append(left.pop(dice.roll(len(left), "draw") - 1))
    return drawn


def fingerprint(seed: str) -> str:
    """What is shown in place of a seed while it is secret."""
    return hashlib.sha256(seed.encode()).hexdigest()


class SeededDice:
    """Roll n (from 0) is HMAC-SHA256(seed, "label:n"): its first 8 bytes mod the sides, plus 1."""

    def __init__(self, seed: str, label: object) -> None:
        self.key, self.label = seed.encode(), label
        self.rolled: list[Roll] = []

    def roll(self, sides: int, purpose: str, needs: int = 0, seat: int = -1, name: str = "") -> int:
        digest = hmac.digest(self.key, f"{self.label}:{len(self.rolled)}".encode(), "sha256")
        result = int.from_bytes(digest[:8]) % sides + 1
        self.rolled.append(Roll(purpose, sides, result, needs, seat, name))
        return result


class QuickDice(Random):
    """Dice for simulations, which no one needs to check."""

    def roll(self, sides: int, purpose: str, needs: int = 0, seat: int = -1, name: str = "") -> int:
        return int(self.random() * sides) + 1


class NoDice:
    """For what may not depend on chance."""

    def roll(self, sides: int, purpose: str, needs: int = 0, seat: int = -1, name: str = "") -> int:
        raise ValueError(f"There are no dice yet to roll for “{name}”.")
