"""Sending a superuser the latest daily backup."""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import FileResponse, Http404, HttpRequest
from django.views.decorators.http import require_safe

from dragons.rules.refusal import Refused
from dragons.site import backups, daily_backups
from dragons.site.models import DailyBackup


def _attachment(path: Path) -> FileResponse:
    return FileResponse(BytesIO(path.read_bytes()), as_attachment=True, filename=path.name)


@require_safe
def download(request: HttpRequest) -> FileResponse:
    """If the file is on another machine, or has been moved, a fresh backup takes its place."""
    if not request.user.is_superuser:
        raise PermissionDenied
    if not (backup := DailyBackup.taken().first()) or not backup.can_be_sent:
        raise Http404
    if backup.file.exists():
        return _attachment(backup.file)
    try:
        with TemporaryDirectory(prefix=backups.UNFINISHED, dir=settings.DATA_DIR) as scratch:
            daily_backups.write_aside(path := backups.new_path(Path(scratch)))
            return _attachment(path)
    except OSError as error:
        raise Refused(f"The backup cannot be sent. {error}", cause="outage") from None
