"""The game's settings, on a data folder that is thrown away."""

import atexit
import os
import shutil
import tempfile

os.environ["DRAGONS_DATA_DIR"] = tempfile.mkdtemp(prefix="dragons-test-")
atexit.register(shutil.rmtree, os.environ["DRAGONS_DATA_DIR"], ignore_errors=True)
# Or each server and command that a test starts would compile the whole game again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# Playwright keeps an event loop running in the thread that also uses the ORM.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"

from dragons.site.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
RATE_LIMITS = False
# Or each test client lists every static file before its first request. Real servers still do.
WHITENOISE_AUTOREFRESH = True
