"""Seeded battles between programs, in numbers, to measure the balance of a catalog."""
