"""A hero: levels, statistics, gear and growth."""
