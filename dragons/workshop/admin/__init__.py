"""The host's workshop: the catalog in the Django admin."""

from dragons.workshop.admin import adventures, events, pictures, stories, tables

__all__ = ["adventures", "events", "pictures", "stories", "tables"]
