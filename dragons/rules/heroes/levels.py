"""Experience and levels. Experience is counted in whole tenths of a point."""

from math import isqrt

TENTHS = 10
DAILY_LEVELS = 2


def level_for(experience: int) -> int:
    """floor((25 + sqrt(625 + 100 x points)) / 50), in whole numbers."""
    return (25 + isqrt(625 + 100 // TENTHS * experience)) // 50


def experience_for(level: int) -> int:
    """The least experience of a hero of this level."""
    return 25 * level * (level - 1) * TENTHS


def level_worth(level: int) -> int:
    """The experience from the start of this level to that of the next."""
    return experience_for(level + 1) - experience_for(level)


def spoils(experience: int) -> int:
    """20% of a beaten fighter's experience, to the nearest tenth."""
    return (experience + 2) // 5


def daily_allowance(experience: int, gained_today: int) -> int:
    """What duels and raids may still pay today: two levels' worth, counted from the morning."""
    level = level_for(experience - gained_today)
    return max(0, experience_for(level + DAILY_LEVELS) - experience_for(level) - gained_today)


def points(experience: int) -> str:
    """Experience as players read it, its whole points, unless it is less than one."""
    return exact_points(experience) if 0 < experience < TENTHS else f"{experience // TENTHS:,}"


def points_to_next_level(experience: int) -> int:
    return experience_for(level_for(experience) + 1) // TENTHS - experience // TENTHS


def exact_points(experience: int) -> str:
    """As a duel's last line has it, such as 60.0."""
    return f"{experience // TENTHS}.{experience % TENTHS}"
