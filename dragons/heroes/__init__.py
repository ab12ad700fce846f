"""Players, their heroes, and what those carry and know."""
