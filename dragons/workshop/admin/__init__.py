"""The host's workshop: the catalog in the Django admin."""

from dragons.workshop.admin import stories, tables

__all__ = ["stories", "tables"]
