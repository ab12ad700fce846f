"""The dungeon: runs, rooms, doors and enemies."""
