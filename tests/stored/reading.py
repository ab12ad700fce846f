"""Reading a stored world as its player would."""

import gzip
import json
import lzma
import re
from html import unescape
from pathlib import Path

from tests.hosting.hosts import Host
from tests.live import Visitor

FOLDER = Path(__file__).resolve().parent
FIGHTS = FOLDER / "fights"
VERSIONS = sorted(path.stem for path in FOLDER.glob("*.json"))
FIRST = "0.1.0"
PASSWORD = "a long winter's tale"
CALL = """
import json
from django.conf import settings
from tests.stored.{module} import {function}
settings.ALLOWED_HOSTS.append("testserver")
print(json.dumps({function}()))
"""


def unpack(version, path, folder=FOLDER):
    """Put a release's stored backup there."""
    [packed] = folder.glob(f"{version}.sqlite3.*")
    path.write_bytes({".gz": gzip, ".xz": lzma}[packed.suffix].decompress(packed.read_bytes()))
    return path


def host_in(folder):
    return Host(folder, PYTHONPATH=str(FOLDER.parents[1]))


def call(host, module, function):
    """What a function of this package returns, run on the host's world."""
    printed = host.python(CALL.format(module=module, function=function))
    assert "\n" not in printed, printed  # Nothing was logged.
    return json.loads(printed)


def sign_in(server):
    return Visitor(server).post("/sign-in/", username="Testino", password=PASSWORD)


def log_of(visitor):
    log = visitor.page[visitor.page.index('role="log"') :].partition("<details")[0]
    log = re.sub(r"Kratos \([^)]*\)", "Kratos", log)  # 0.1.0 did not tell two of a name apart.
    return [unescape(line) for line in re.findall(r"<p[^>]*>(.*?)</p>", log)]
