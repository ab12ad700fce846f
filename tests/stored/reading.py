"""Reading a stored world as its player would."""

import re
from html import unescape
from pathlib import Path

from tests.live import Visitor

FOLDER = Path(__file__).resolve().parent
PASSWORD = "a long winter's tale"


def sign_in(server):
    return Visitor(server).post("/sign-in/", username="Testino", password=PASSWORD)


def log_of(visitor):
    log = visitor.page[visitor.page.index('role="log"') :].partition("<details")[0]
    log = re.sub(r"Kratos \([^)]*\)", "Kratos", log)  # 0.1.0 did not tell two of a name apart.
    return [unescape(line) for line in re.findall(r"<p[^>]*>(.*?)</p>", log)]
