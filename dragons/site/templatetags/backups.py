"""The latest daily backup, for the admin's front page."""

from typing import Any

from django import template

from dragons.site.daily_backups import LOOK_SECONDS
from dragons.site.models import DailyBackup

register = template.Library()


@register.inclusion_tag("workshop/backup.html")
def latest_backup(may_download: bool) -> dict[str, Any]:
    return {
        "backup": DailyBackup.taken().first(),
        "attempt": DailyBackup.objects.last(),
        "may_download": may_download,
        "minutes": LOOK_SECONDS // 60,
    }
