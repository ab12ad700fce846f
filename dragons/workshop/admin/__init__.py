"""The host's workshop: the catalog in the Django admin."""

from dragons.workshop.admin import tables

__all__ = ["tables"]
