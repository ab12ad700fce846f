"""The pages of the dungeon."""
