"""Benchmarks of the game. With no name given, each runs with its defaults."""

import json
import sys
from argparse import ArgumentParser
from typing import Any

from benchmarks import catalog, duels, lobby, mixed, nights, pages, raids, rooms, storage
from benchmarks.server import BenchmarkError

BENCHMARKS: dict[str, Any] = {
    "duels": duels,
    "raids": raids,
    "nights": nights,
    "rooms": rooms,
    "mixed": mixed,
    "lobby": lobby,
    "pages": pages,
    "catalog": catalog,
    "storage": storage,
}


def main() -> None:
    parser = ArgumentParser("python -m benchmarks", description=__doc__)
    names = parser.add_subparsers(dest="name")
    for name, module in BENCHMARKS.items():
        options = names.add_parser(name, help=module.__doc__.partition("\n")[0])
        options.add_argument("--json", action="store_true", help="print one JSON object")
        module.add_arguments(options)
    asked = parser.parse_args()
    for args in [asked] if asked.name else [parser.parse_args([name]) for name in BENCHMARKS]:
        try:
            report = BENCHMARKS[args.name].run(args)
        except* (BenchmarkError, OSError) as errors:
            sys.exit(f"FAILED: {errors.exceptions[0]!r}")
        width = max(map(len, report))
        table = (f"{key:<{width}}  {value}" for key, value in report.items())
        print(json.dumps(report) if args.json else "\n".join((f"\n# {args.name}", *table)))


if __name__ == "__main__":
    main()
