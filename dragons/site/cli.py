"""The `dragons` command, which is also manage.py."""

import io
import os
import sys

import django
from django.core.management import ManagementUtility, load_command_class
from django.db import DatabaseError
from django.utils.autoreload import DJANGO_AUTORELOAD_ENV
from django.utils.module_loading import import_string

NEED_A_WORLD = {"simulate", "catalog", "createsuperuser", "changepassword"}
OWN = {
    "serve": "dragons.site",
    "backup": "dragons.site",
    "restore": "dragons.site",
    "move_to_postgresql": "dragons.site",
    "catalog": "dragons.workshop",
    "simulate": "dragons.workshop",
}
INTERRUPTED = 130


class Utility(ManagementUtility):
    def main_help_text(self, commands_only: bool = False) -> str:
        if commands_only:
            return super().main_help_text(commands_only)
        helps = {name: load_command_class(app, name).help for name, app in OWN.items()}
        helps["createsuperuser"] = "Make an account that can edit the game at /admin/."
        own = "\n".join(f"    {name:20}{text.splitlines()[0]}" for name, text in helps.items())
        return (
            f"Warriors and Dragons\n\n{own}\n\n"
            "Settings come from DRAGONS_DATA_DIR, DRAGONS_PUBLIC_URL, DATABASE_URL and REDIS_URL.\n"
            f"Every command of Django's works too.\n{super().main_help_text()}"
        )


def _get_ready(command: str) -> None:
    if command in NEED_A_WORLD:
        django.setup()
        import_string("dragons.site.prepare.prepare")()
    elif command == "runserver" and DJANGO_AUTORELOAD_ENV not in os.environ:
        # It serves from a thread, where a refusal would go unheard.
        django.setup()
        import_string("dragons.site.prepare.open_world")().close()


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "dragons.site.settings"
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Not every console can show every name.
    arguments = sys.argv[1:]
    try:
        if arguments and not {"-h", "--help"}.intersection(arguments):
            _get_ready(arguments[0])
        Utility(["dragons", *arguments]).execute()
    except DatabaseError as error:
        if "--traceback" in arguments:
            raise
        where = "DATABASE_URL" if os.environ.get("DATABASE_URL") else "the data folder"
        reason = str(error).strip().partition("\n")[0]
        raise SystemExit(f"Cannot use the database in {where}: {reason}") from None
    except KeyboardInterrupt:
        raise SystemExit(INTERRUPTED) from None
