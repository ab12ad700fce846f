"""The game as pure functions over frozen values. Nothing here imports Django."""
