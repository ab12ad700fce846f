"""Rooms, loot, clerks, and what a hero does between fights."""
