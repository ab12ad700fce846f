from django.apps import AppConfig
from django.db.models.signals import post_delete, post_migrate, post_save

from dragons.catalog import editors


class CatalogConfig(AppConfig):
    name = "dragons.catalog"
    verbose_name = "The game"

    def ready(self) -> None:
        post_migrate.connect(editors.create_group, sender=self)
        revision = self.get_model("Revision")
        for model in self.get_models():
            if not getattr(model, "bookkeeping", False):
                bump = revision.bump  # type: ignore[attr-defined]
                post_save.connect(bump, sender=model)
                # A list's entry is deleted only as its owner is saved, and in bulk if unheard.
                if not hasattr(model, "owner"):
                    post_delete.connect(bump, sender=model)
