"""The host's workshop: the catalog in the Django admin."""

from dragons.workshop.admin import pictures, stories, tables

__all__ = ["pictures", "stories", "tables"]
