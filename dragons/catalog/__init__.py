"""The tables that a host edits: classes, monsters, moves, items and the rest."""
