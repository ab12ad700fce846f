"""The kinds of battle: how each begins, and what it pays."""
