"""The `dragons` command, which is also manage.py."""

import os
import sys

import django
from django.core.management import execute_from_command_line
from django.utils.module_loading import import_string

NEED_A_WORLD = {"serve", "runserver", "simulate", "catalog", "createsuperuser", "changepassword"}


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "dragons.site.settings"
    arguments = sys.argv[1:]
    if NEED_A_WORLD.intersection(arguments[:1]) and not {"-h", "--help"}.intersection(arguments):
        django.setup()
        import_string("dragons.site.prepare.prepare")()
    execute_from_command_line(["dragons", *arguments])
