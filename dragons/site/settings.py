"""Settings. Everything that a host may change comes from the environment."""

import socket
from importlib.resources import files
from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext
import environ
from csp.constants import NONE, SELF
from django.http.request import split_domain_port
from platformdirs import user_data_dir

from dragons.site import addresses, databases, machine

django_stubs_ext.monkeypatch()
env = environ.Env()

PACKAGE_DIR = Path(__file__).resolve().parent.parent
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
ASSET_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
TEMPLATE_DIR = ASSET_DIR / "templates"

DATA_DIR = Path(env.str("DRAGONS_DATA_DIR", "") or user_data_dir("warriors-and-dragons", False))
DATA_DIR = DATA_DIR.expanduser().resolve()
SQLITE_FILE = DATA_DIR / "dragons.sqlite3"
PUBLIC_URL: str = addresses.public_origin(env.str("DRAGONS_PUBLIC_URL", ""))
REDIS_URL: str = addresses.redis(env.str("REDIS_URL", ""))
RATE_LIMITS: bool = env.bool("DRAGONS_RATE_LIMITS", True)
DEBUG = env.bool("DRAGONS_DEBUG", False)
SECRET_KEY = machine.secret_key(DATA_DIR)

_hostname = socket.gethostname()
ALLOWED_HOSTS = [".localhost", "127.0.0.1", "[::1]", _hostname, f"{_hostname}.local"]
ALLOWED_HOSTS += machine.lan_addresses()
LAN_ADDRESS = ""  # For links to friends. `serve` sets it when it lets the LAN in.
# The peers whose X-Forwarded-For is believed.
PROXIES = addresses.networks(env.list("DRAGONS_PROXIES", default=[]))
if PUBLIC_URL:
    ALLOWED_HOSTS.append(split_domain_port(urlsplit(PUBLIC_URL).netloc)[0])
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
    PROXIES += addresses.networks(["127.0.0.0/8", "::1"])
if PUBLIC_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_HSTS_SECONDS = 180 * 24 * 60 * 60
    # HSTS for subdomains, and preloading, would bind sites other than the game.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

INSTALLED_APPS = [
    "dragons.site",
    "daphne",
    "dragons.workshop.stale_forms.Admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
    "dragons.web",
    "dragons.catalog",
    "dragons.workshop",
    "dragons.heroes",
    "world",
    "shop",
    "battles",
]

MIDDLEWARE = [
    "dragons.site.proxies.behind_https",
    "dragons.site.proxies.explain_refusals",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "dragons.web.once.act_once",
    "dragons.heroes.cookies.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "dragons.site.bodies.let_editors_upload",
    "dragons.site.middleware.GameMiddleware",
    "dragons.heroes.gate.KeepStrangersOut",
]

ROOT_URLCONF = "dragons.site.urls"
ASGI_APPLICATION = "dragons.site.asgi.application"

TEMPLATES = [
    {
        # Only the admin uses Django's template language: its own folder is templates/django/.
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [TEMPLATE_DIR / "django"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    },
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [TEMPLATE_DIR],
        "OPTIONS": {
            "environment": "dragons.site.jinja.environment",
            "context_processors": ["dragons.web.once.form_fields"],
        },
    },
]

if env.str("DATABASE_URL", ""):
    _database = addresses.database(env.str("DATABASE_URL"))
else:
    _database = {"ENGINE": "django.db.backends.sqlite3", "NAME": SQLITE_FILE}
    if not SQLITE_FILE.exists():
        SQLITE_FILE.touch(mode=0o600)  # It holds every session, and the folder may be public.
if _database["ENGINE"].endswith("sqlite3"):
    _database["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
DATABASES = {"default": databases.configure(_database)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

if REDIS_URL:
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [REDIS_URL], "prefix": "dragons"},
        }
    }

AUTH_USER_MODEL = "heroes.Player"
AUTHENTICATION_BACKENDS = ["dragons.heroes.access.PlayerBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = "home"
SESSION_ENGINE = "dragons.web.sessions"
SESSION_COOKIE_AGE = 366 * 24 * 60 * 60
SESSION_COOKIE_NAME = "dragons_session"  # `prepare` adds the world's own suffix.
MESSAGE_STORAGE = "dragons.heroes.cookies.MessageStorage"
CSRF_FAILURE_VIEW = "dragons.site.views.stale_form"

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

# Addresses change with the files, so browsers may keep each for good.
ASSET_VERSION = machine.digest(ASSET_DIR / "static", TEMPLATE_DIR / "art")
STATIC_URL = f"/static/{ASSET_VERSION}/"
WHITENOISE_MAX_AGE = 0 if DEBUG else 365 * 24 * 60 * 60
STATICFILES_DIRS = [ASSET_DIR / "static", ("fonts", str(files("fontpkg_cinzel") / "files"))]
WHITENOISE_USE_FINDERS = True

USE_I18N = False
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "filters": {"terse": {"()": "dragons.site.logs.Terse"}},
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": "plain", "filters": ["terse"]}
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}, "dragons": {"level": "INFO"}},
}
