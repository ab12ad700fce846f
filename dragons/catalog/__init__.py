"""What a host edits: classes, monsters, moves, items, clerks and formats."""
