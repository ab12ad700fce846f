from argparse import ArgumentParser, Namespace
from typing import Any

import msgspec
from django.core.management import BaseCommand, CommandError
from rich.console import Console

from dragons.catalog import snapshot
from dragons.rules.refusal import Refused
from dragons.workshop.simulations import delve, duel, loadouts, raid, review

SIMULATIONS = {"duel": duel, "loadouts": loadouts, "delve": delve, "raid": raid, "review": review}


class Command(BaseCommand):
    help = "Measure the balance of this world's catalog by playing many battles."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        choices = parser.add_subparsers(dest="simulation", required=True)
        for name, module in SIMULATIONS.items():
            choice = choices.add_parser(name, help=module.__doc__, description=module.__doc__)
            module.add_arguments(choice)
            choice.add_argument("--seed", type=int, default=0, help="same seed, same result")
            choice.add_argument("--json", action="store_true", help="print one JSON object")

    def handle(self, *, simulation: str, **options: Any) -> None:
        try:
            report, tables = SIMULATIONS[simulation].run(Namespace(**options), snapshot.current())
        except Refused as refusal:
            raise CommandError(refusal.message) from None
        if options["json"]:
            self.stdout.write(msgspec.json.encode(report).decode())
            return
        # Names come from the catalog, so nothing in them is markup.
        console = Console(markup=False, emoji=False, force_terminal=self.stdout.isatty())
        with console.capture() as text:
            console.print(*tables)
        self.stdout.write(text.get(), ending="")
