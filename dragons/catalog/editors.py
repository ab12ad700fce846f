"""The group whose members edit the game and nothing about its players."""

from typing import Any

GROUP = "catalog editor"


def create_group(app_config: Any, using: str, **signal: Any) -> None:
    """After each migration, so that the group also gets the tables that an upgrade adds."""
    apps = app_config.apps
    tables = [m._meta.model_name for m in app_config.get_models() if not hasattr(m, "bookkeeping")]
    permissions = apps.get_model("auth.Permission").objects.using(using)
    group, _ = apps.get_model("auth.Group").objects.using(using).get_or_create(name=GROUP)
    group.permissions.add(
        *permissions.filter(
            content_type__app_label=app_config.label, content_type__model__in=tables
        )
    )
