from django.apps import AppConfig
from django.db.models.signals import m2m_changed, post_delete, post_migrate, post_save

from dragons.catalog import editors


class CatalogConfig(AppConfig):
    name = "dragons.catalog"
    verbose_name = "The game"

    def ready(self) -> None:
        post_migrate.connect(editors.create_group, sender=self)
        revision = self.get_model("Revision")
        for model in self.get_models(include_auto_created=True):
            if not getattr(model, "bookkeeping", False):
                for signal in (post_save, post_delete, m2m_changed):
                    signal.connect(revision.bump, sender=model)  # type: ignore[attr-defined]
