"""The backup that a running world takes of itself each day."""

import logging
import shutil
import socket
import subprocess
import sys
from contextlib import closing, suppress
from datetime import timedelta
from pathlib import Path
from threading import Event

import psutil
from django.db import Error, connection
from django.utils import timezone

from dragons.site.backups import UNFINISHED
from dragons.site.databases import sqlite
from dragons.site.models import DailyBackup
from dragons.workers import lower_priority

KEPT = 7
KEPT_BYTES = 2 * 10**9
LOOK_SECONDS = 15 * 60
RETRY_AFTER = timedelta(hours=1)
# -P keeps the server's working folder off the path.
COMMAND = (sys.executable, "-P", "-c", "from dragons.site.cli import main; main()", "backup")

logger = logging.getLogger(__name__)


def _world_bytes() -> int:
    if connection.vendor == "sqlite":
        return sqlite.own_file().stat().st_size
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_database_size(current_database())")
        return int(cursor.fetchone()[0])


def write_aside(path: Path) -> None:
    """Back up in a process of low priority, so that no battle waits. A failure is an OSError."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if shutil.disk_usage(path.parent).free < 2 * _world_bytes():  # A full disk stops the game.
        raise OSError(f"{path.parent} needs free room of twice the world's size.")
    process = psutil.Popen([*COMMAND, path], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    with suppress(psutil.Error):  # It may have ended already.
        lower_priority(process)
    complaint = process.communicate()[1].decode(errors="replace").strip()
    if process.returncode:
        raise OSError(complaint.rpartition("\n")[2] or "It was stopped.")


def _claim() -> DailyBackup | None:
    """Today's backup, if it is this process that is to take it."""
    now = timezone.now()
    mine = {"started": now, "machine": socket.gethostname(), "folder": DailyBackup.own_folder()}
    backup, new = DailyBackup.objects.get_or_create(day=now.date(), defaults=mine)
    if new:
        return backup
    if backup.size or abs(now - backup.started) < RETRY_AFTER:
        return None
    unclaimed = DailyBackup.objects.filter(pk=backup.pk, started=backup.started)
    return DailyBackup.objects.get(pk=backup.pk) if unclaimed.update(failure="", **mine) else None


def _prune() -> None:
    """Only files that are on record are removed, so never one of the host's."""
    here = (each for each in DailyBackup.taken() if each.file.exists())
    total = 0
    for number, backup in enumerate(here, 1):
        total += backup.size
        if number > 1 and (number > KEPT or total > KEPT_BYTES):
            backup.file.unlink()
            backup.delete()


def take_if_due() -> None:
    if not (backup := _claim()):
        return
    try:
        for scratch in backup.file.parent.glob(f"{UNFINISHED}*"):  # A power cut leaves one.
            shutil.rmtree(scratch)
        write_aside(backup.file)
        backup.size = backup.file.stat().st_size
    except OSError as error:
        backup.failure = str(error)
        logger.error("Today's backup failed, and is tried again in an hour: %s", error)
    backup.save()
    _prune()


def run() -> None:
    """For a thread of each server."""
    while not Event().wait(LOOK_SECONDS):  # `time.sleep` fails under faketime.
        try:
            with closing(connection):
                take_if_due()
        except (Error, OSError) as error:
            logger.error("The daily backup cannot be taken now: %s", error)
