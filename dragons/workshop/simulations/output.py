"""What a simulation gives back, and the progress bar while it runs."""

from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager

from rich import box
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Table

from dragons import workers
from dragons.rules.simulate import batches

Findings = tuple[object, list[Table]]  # For --json, and for reading.


@contextmanager
def working(label: str, total: int) -> Iterator[tuple[Executor, batches.Progress]]:
    """A process for each core, and a progress bar if standard error is a terminal."""
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    bar = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    task = bar.add_task(label, total=total)
    executor = workers.pool(urgent=True)
    try:
        with bar:
            yield executor, lambda done: bar.update(task, completed=done)
    finally:
        executor.shutdown(cancel_futures=True)


def table(first: str, *figures: str, title: str = "") -> Table:
    """A column of names, and then columns of figures."""
    made = Table(
        first, title=title or None, title_justify="left", box=box.SIMPLE_HEAD, min_width=len(title)
    )
    for heading in figures:
        made.add_column(heading, justify="right")
    return made
