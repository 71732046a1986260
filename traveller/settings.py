"""Settings, all from the environment. docs/deployment.md lists the variables."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured
from django.http.request import split_domain_port

from traveller import datadir
from traveller.addresses import LOOPBACK_HOSTS, http_url, is_loopback, lan_url, public_url
from traveller.assets import add_validators

env = environ.Env()


def _url(variable: str, *schemes: str) -> str:
    url: str = env.str(variable, default="")
    if url and url.partition("://")[0] not in schemes:
        raise ImproperlyConfigured(f"{variable} must begin with {' or '.join(f'{name}://' for name in schemes)}.")
    return url


def _switch(variable: str, usual: str = "on") -> bool:
    """A misspelt value must not quietly lift a limit, or close the server."""
    value: str = env.str(variable, default="").strip().lower() or usual
    if value not in ("on", "true", "yes", "1", "off", "false", "no", "0"):
        raise ImproperlyConfigured(f"{variable} is {value!r}. Give on or off.")
    return value not in ("off", "false", "no", "0")


def _number(variable: str, usual: int) -> int:
    value: str = env.str(variable, default="").strip() or str(usual)
    if not (value.isdecimal() and len(value) < 3):
        raise ImproperlyConfigured(f"{variable} is {value!r}. Give a whole number from 0 to 99.")
    return int(value)


PACKAGE = Path(__file__).resolve().parent
# The wheel carries templates/ and static/ inside the package. A checkout has them beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
DATA_DIR = datadir.data_dir()

DEBUG = env.bool("TRAVELLER_DEBUG", default=False)
SECRET_KEY = env.str("TRAVELLER_SECRET_KEY", default="") or datadir.secret_key(DATA_DIR)

# `traveller serve` passes on where it listens.
_host = env.str("TRAVELLER_HOST", default="127.0.0.1")
PUBLIC_URL = public_url(env.str("TRAVELLER_URL", default=""))
_port = env.int("TRAVELLER_PORT", default=8000)
LAN_URL = lan_url(_host, _port)
OWN_URL = PUBLIC_URL or LAN_URL or http_url(_host, _port)  # For links in mail.
HTTPS = PUBLIC_URL.startswith("https:")

if PUBLIC_URL:
    ALLOWED_HOSTS = [split_domain_port(urlsplit(PUBLIC_URL).netloc)[0], *LOOPBACK_HOSTS]
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
else:
    # A club reaches the server by whatever name or number its network gives it.
    ALLOWED_HOSTS = [_host, *LOOPBACK_HOSTS] if is_loopback(_host) else ["*"]

if HTTPS:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_HSTS_SECONDS = 180 * 24 * 3600
    CSRF_COOKIE_SECURE = SESSION_COOKIE_SECURE = True
else:
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # Browsers refuse it over plain HTTP, with an error in the console.

INSTALLED_APPS = [
    "daphne",
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "rest_framework",
    "drf_spectacular",
    "tabletop",
    "tabletop.signins",
    "tabletop.lobby",
    "tabletop.notices",
    "tabletop.talk",
    "shipyard",
    "combat",
    "campaign",
    "traveller.accounts",
]

MIDDLEWARE = [
    "traveller.health.healthz",
    "django.middleware.security.SecurityMiddleware",
    "traveller.policy.content_policy",
    "django.middleware.gzip.GZipMiddleware",
    "django.middleware.http.ConditionalGetMiddleware",
    "traveller.assets.StaticFiles",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "tabletop.players.player_cookie",
    "traveller.accounts.visitors.SignedInUser",
    "django.contrib.messages.middleware.MessageMiddleware",
    "traveller.gate.Gate",
]

AUTH_USER_MODEL = "accounts.Account"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"
SILENCED_SYSTEM_CHECKS = [
    "admin.E410",  # The admin goes by the player's cookie, and needs no sessions.
    "security.W008",  # The proxy redirects to HTTPS. The server cannot: its own loopback port has no TLS.
    "security.W005",  # HSTS for subdomains, and preloading it, would bind the operator's other sites for months.
    "security.W021",
]
SIGN_UP = _switch("TRAVELLER_SIGN_UP")
GUEST_GAMES = _switch("TRAVELLER_GUEST_GAMES")

DATA_UPLOAD_MAX_NUMBER_FIELDS = 5_000  # The largest crew sheet has about 3,700.

ROOT_URLCONF = "traveller.urls"
ASGI_APPLICATION = "traveller.asgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "traveller.accounts.visitors.site",
            ]
        },
    }
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
WHITENOISE_USE_FINDERS = True
WHITENOISE_ADD_HEADERS_FUNCTION = add_validators

_database: dict[str, Any]
if _url("DATABASE_URL", "postgres", "postgresql", "sqlite"):
    _database = env.db_url("DATABASE_URL")
else:
    _database = {"ENGINE": "django.db.backends.sqlite3", "NAME": datadir.database_file(DATA_DIR)}
if _database["ENGINE"] == "django.db.backends.sqlite3":
    _database["CONN_MAX_AGE"] = None
    _database["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 5,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    }
else:
    _database["CONN_HEALTH_CHECKS"] = True
    # The pool doubles its wait between tries until it gives up, so a long outage would end minutes late.
    _pool = {"min_size": 2, "max_size": 28, "timeout": 5, "reconnect_timeout": 5}
    _database["OPTIONS"] = {"pool": _pool, **_database.get("OPTIONS", {})}
DATABASES = {"default": _database}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# One process needs no channel layer: it pushes to its own sockets directly.
CHANNEL_LAYERS = {}
if _redis := _url("REDIS_URL", "redis", "rediss", "unix"):
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [_redis], "prefix": "traveller"},
    }

MAIL = bool(_url("EMAIL_URL", "smtp", "smtp+tls", "smtp+ssl", "smtps", "consolemail"))
if MAIL:
    vars().update(env.email_url("EMAIL_URL"))
EMAIL_TIMEOUT = 10
_sender = f"Traveller Table <traveller@{urlsplit(PUBLIC_URL).hostname or 'localhost'}>"
DEFAULT_FROM_EMAIL = env.str("TRAVELLER_MAIL_FROM", default="") or _sender

_webhook_hosts = env.str(
    "TRAVELLER_WEBHOOK_HOSTS", default="discord.com,discordapp.com,ptb.discord.com,canary.discord.com"
)
WEBHOOK_ORIGINS = [
    public_url(host if "://" in host else f"https://{host}", "TRAVELLER_WEBHOOK_HOSTS")
    for host in _webhook_hosts.replace(",", " ").split()
]
PRESENCE_SECONDS = 90.0  # How long after the last sign of a player they still count as being at the game.

RATE_LIMITS = _switch("TRAVELLER_RATE_LIMITS")
PROVING_WORKERS = _number("TRAVELLER_PROVING_WORKERS", min(4, os.cpu_count() or 1))
SWEEP_SECONDS = 4.0

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["tabletop.web.authentication.PlayerAuthentication"],
    "DEFAULT_RENDERER_CLASSES": ["tabletop.web.bodies.Renderer"],
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "tabletop.web.bodies.answer_error",
    "UNAUTHENTICATED_USER": None,
}

SPECTACULAR_SETTINGS = {
    "TITLE": "Traveller Table",
    "DESCRIPTION": "Traveller ship combat with secret, simultaneous orders.",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/",
    "SERVE_INCLUDE_SCHEMA": False,
    "POSTPROCESSING_HOOKS": ["tabletop.web.schema.fill_in_shapes"],
}

USE_I18N = False
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "line": {"class": "traveller.logs.Lines", "format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "traveller.requests": {"level": "INFO" if _switch("TRAVELLER_LOG_REQUESTS", "off") else "WARNING"},
    },
}
