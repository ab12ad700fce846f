"""The host's workshop: the catalog in the Django admin."""

from dragons.catalog.admin import tables

__all__ = ["tables"]
