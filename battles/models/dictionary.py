from functools import lru_cache

import zstandard
from django.db import models

BATTLES_EACH = 5000
LEVEL = 6  # Twice the work would save a twentieth more.


class Dictionary(models.Model):
    """What some packed battles of one kind have in common. They are lost if it changes."""

    pk = models.CompositePrimaryKey("kind", "number")
    kind = models.CharField(max_length=20)
    number = models.PositiveBigIntegerField()
    compressed = models.BinaryField()

    def __str__(self) -> str:
        return f"Dictionary {self.pk}"

    @staticmethod
    def key_for(kind: str, battle_id: int) -> tuple[str, int]:
        return kind, battle_id // BATTLES_EACH

    def compressor(self) -> zstandard.ZstdCompressor:
        shared = _expanded(bytes(self.compressed))
        return zstandard.ZstdCompressor(LEVEL, shared, write_checksum=True)

    def decompress(self, packed: bytes) -> bytes:
        return zstandard.ZstdDecompressor(_expanded(bytes(self.compressed))).decompress(packed)


@lru_cache(maxsize=4)
def _expanded(compressed: bytes) -> zstandard.ZstdCompressionDict:
    text = zstandard.decompress(compressed)
    shared = zstandard.ZstdCompressionDict(text, zstandard.DICT_TYPE_RAWCONTENT)
    shared.precompute_compress(LEVEL)
    return shared
