"""The pages of heroes and of the dungeon."""
