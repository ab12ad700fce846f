"""Store running fights, and what their players saw: `python -m tests.stored.make_fights VERSION`.

Record them once for each release. Never change an earlier one's files.
"""

import json
import lzma
import sys
import tempfile
from pathlib import Path

from tests.hosting.hosts import Host
from tests.stored.reading import FOLDER

FIGHTS = FOLDER / "fights"


def call(host, module, function):
    """What a function of this package returns, run on the host's world."""
    source = f"from tests.stored.{module} import {function} as f"
    return json.loads(host.python(f"import json; {source}; print(json.dumps(f()))"))


def host_in(folder):
    return Host(folder, PYTHONPATH=str(FOLDER.parents[1]))


def record(version):
    with tempfile.TemporaryDirectory() as folder:
        host = host_in(Path(folder))
        host.run("catalog", "export", host.folder / "catalog")
        call(host, "fighting", "start_fights")
        host.run("backup", backup := host.folder / "backup.sqlite3")
        seen = json.dumps(call(host, "watching", "watch_fights"))
        for suffix, data in (("sqlite3", backup.read_bytes()), ("json", seen.encode())):
            (FIGHTS / f"{version}.{suffix}.xz").write_bytes(lzma.compress(data))


if __name__ == "__main__":
    record(sys.argv[1])
