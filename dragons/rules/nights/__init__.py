"""Pairing and scoring for game nights. A player is any number but 0, which stands for no one."""
