"""How a battle tells that its log still leads to what its players saw.

The row that completes a round carries a seal: a checksum of the round's picks, and one of the
health and mana that they led to. If another process's pick won a race, the first does not match,
and the seal says nothing. Stored seals must always mean the same, so this format never changes.
"""

import zlib
from collections.abc import Mapping

import msgspec

from dragons.rules.combat.fight import Fight, Pick

BITS = 31


def _checksum(value: object) -> int:
    return zlib.crc32(msgspec.msgpack.encode(value)) % (1 << BITS)


def seal(picks: Mapping[int, Pick], after: Fight) -> int:
    made = _checksum([(seat, picks[seat].move, picks[seat].target) for seat in sorted(picks)])
    shown = [(state.health, state.mana) for state in after.states]
    return made << BITS | _checksum([shown, after.outcome is None])


def is_broken(stored: int, picks: Mapping[int, Pick], after: Fight) -> bool:
    now = seal(picks, after)
    return stored >> BITS == now >> BITS and stored != now
