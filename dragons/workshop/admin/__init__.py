"""The host's workshop: the catalog in the Django admin."""

from dragons.workshop.admin import adventures, events, pictures, tables

__all__ = ["adventures", "events", "pictures", "tables"]
