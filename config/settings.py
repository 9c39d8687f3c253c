"""Every setting, read from the environment. The defaults suit one laptop, and are safe."""

import re
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
import fontpkg_atkinson_hyperlegible
import fontpkg_dm_serif_display
import fontpkg_noto_sans_arabic
import platformdirs
from csp.constants import NONE, SELF
from environ import Env

from config import environment as env
from operations.data_folder import secret_key_in

django_stubs_ext.monkeypatch()

CONFIG_DIR = Path(__file__).resolve().parent
HOME = Path(env.text("MACGUFFIN_HOME", platformdirs.user_data_dir("macguffin"))).resolve()
HOME.mkdir(mode=0o700, parents=True, exist_ok=True)
# Everything in here can be rebuilt from the database.
CACHE_DIR = Path(env.text("MACGUFFIN_CACHE", str(HOME / "cache")))
DRAW_AHEAD = env.flag("MACGUFFIN_DRAW_AHEAD", True)

METRICS_TOKEN = env.text("MACGUFFIN_METRICS_TOKEN")
DEBUG = env.flag("MACGUFFIN_DEBUG", False)
SECRET_KEY = env.text("MACGUFFIN_SECRET_KEY") or secret_key_in(HOME)
RATE_LIMITS = env.flag("MACGUFFIN_RATE_LIMITS", True)
SIGNUP_IS_OPEN = env.choice("MACGUFFIN_SIGNUP", "open", "closed") == "open"
GUESTS_MAY_PLAY = env.choice("MACGUFFIN_GUESTS", "on", "off") == "on"

# The address that other devices use, for invitations and QR codes.
PUBLIC_URL = env.origin("MACGUFFIN_URL")
# Where `play` is listening, which it fills in. `hosts.middleware` adds that machine's own names.
PLAY_HOST, PLAY_PORT = "127.0.0.1", 8000
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *env.words("MACGUFFIN_HOSTS")]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(re.sub(r":\d+$", "", urlsplit(PUBLIC_URL).netloc))
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
if PUBLIC_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_REDIRECT_EXEMPT = ["^healthz$", "^metrics$"]
# These ask for HSTS on subdomains and for preloading, which could shut a school's other sites.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

INSTALLED_APPS = [
    "config",
    "operations",
    "hosts",
    "accounts",
    "packs",
    "cases",
    "tabletop",
    "stage",
    "dailies",
    "games",
    "mansion",
    "classroom",
    "signin",
    "curriculum",
    "lms",
    "privacy",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "allauth.socialaccount",
    "csp",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "lti_tool",
    "rest_framework",
    "template_partials",
]
MIDDLEWARE = [
    "hosts.middleware.host_middleware",
    "django.middleware.security.SecurityMiddleware",
    "operations.server.compression.GZipTextMiddleware",
    "csp.middleware.CSPMiddleware",
    "accounts.submissions.SubmitOnceMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.languages.language_middleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "privacy.audit.middleware.audit_middleware",
    "accounts.devices.device_middleware",
    "accounts.known_browsers.known_browser_middleware",
    "signin.middleware.SecondFactorMiddleware",
]
ROOT_URLCONF = "config.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # A checkout keeps templates at the top; the wheel carries them inside this package.
        "DIRS": [CONFIG_DIR / "templates", CONFIG_DIR.parent / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "hosts.templatetags.network",
                "packs.templatetags.pictures",
                "tabletop.templatetags.tabletop",
                "template_partials.templatetags.partials",
            ],
            "context_processors": [
                "accounts.context_processors.access",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "django.template.context_processors.request",
            ],
        },
    }
]

DATABASES: dict[str, dict[str, Any]] = {
    "default": env.database("DATABASE_URL")
    if env.text("DATABASE_URL")
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": HOME / "macguffin.sqlite3"}
}
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # Deferred transactions fail at once when two writers meet; immediate ones wait their turn.
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        # The live store lets a game go once it is here, so a commit must outlast a power cut.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
    }
    DATABASES["default"]["CONN_MAX_AGE"] = None
else:
    DATABASES["default"].setdefault("OPTIONS", {})["pool"] = {
        "min_size": 1,
        "max_size": 10,
        "timeout": 5,
        "reconnect_timeout": 2,
    }
    DATABASES["default"]["CONN_HEALTH_CHECKS"] = True
    # Behind pgbouncer, the next statement may go to a connection that does not have the cursor.
    DATABASES["default"]["DISABLE_SERVER_SIDE_CURSORS"] = True
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = env.text("REDIS_URL")
LIVE_DATABASE = HOME / "live.sqlite3"
# The cache counts failed sign-ins, so processes share it, and it must not forget them early.
CACHES = {"default": Env.cache_url_config("locmemcache://?max_entries=100000")}
if REDIS_URL:
    CACHES["default"] = {
        "BACKEND": "django.core.cache.backends.redis.RedisCache",
        "LOCATION": [REDIS_URL],  # A string would be split at any comma in its password.
        "OPTIONS": {"socket_timeout": 2, "socket_connect_timeout": 2},
    }

CELERY_BROKER_URL, CELERY_BROKER_USE_SSL, CELERY_BROKER_TRANSPORT_OPTIONS = (
    env.broker(REDIS_URL)
    if REDIS_URL
    else ("memory://localhost/", None, {"polling_interval": 0.02})
)
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_CHANNEL_ERROR_RETRY = True  # Or a Redis that turns read-only ends the worker.
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False  # The sweep makes up for any task that is lost.
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_POOL = "threads"
CELERY_WORKER_CONCURRENCY = 4
CELERY_WORKER_PREFETCH_MULTIPLIER = 0
CELERY_WORKER_TIMER_PRECISION = 0.05

AUTH_USER_MODEL = "accounts.User"
PASSWORD_HASHERS = ["accounts.hashers.ClassroomArgon2Hasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
AUTHENTICATION_BACKENDS = [
    "django.contrib.auth.backends.ModelBackend",
    "allauth.account.auth_backends.AuthenticationBackend",
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"

# With no mail server, no page asks for an address or offers to send anything.
SENDS_MAIL = bool(env.text("EMAIL_URL"))
if SENDS_MAIL:
    vars().update(Env.email_url_config(env.text("EMAIL_URL")))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.text("MACGUFFIN_MAIL_FROM", "macguffin@localhost")

ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_FORMS = {
    "change_password": "accounts.forms.ChangePasswordForm",
    "login": "accounts.forms.LoginForm",
    "signup": "accounts.forms.SignupForm",
}
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_SIGNUP_FIELDS = [
    "username*",
    *(["email"] if SENDS_MAIL else []),
    "password1*",
    "password2*",
]
ACCOUNT_EMAIL_VERIFICATION = "optional" if SENDS_MAIL else "none"
ACCOUNT_EMAIL_SUBJECT_PREFIX = "MacGuffin: "
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
# A whole school may share one address, so only the limits on one account are strict.
ACCOUNT_RATE_LIMITS = RATE_LIMITS and {
    "login": "600/m/ip",
    "login_failed": "300/m/ip,5/5m/key",
    "signup": "200/m/ip",
    "reset_password": "100/m/ip,5/5m/key",
    "reset_password_from_key": "100/m/ip",
}
MFA_ALLOW_UNVERIFIED_EMAIL = True  # No account is ever found by its address.
MFA_FORMS = {
    "activate_totp": "signin.code_forms.ActivateForm",
    "authenticate": "signin.code_forms.AuthenticateForm",
    "reauthenticate": "signin.code_forms.ReauthenticateForm",
}
MFA_TOTP_ISSUER = "MacGuffin"
MFA_TOTP_TOLERANCE = 1  # A code that changed while it was being typed.
SOCIALACCOUNT_ADAPTER = "signin.adapter.SocialAccountAdapter"
SOCIALACCOUNT_EMAIL_VERIFICATION = "none"

LANGUAGE_CODE = "en"
# Each under its own name, which is how its readers will look for it.
LANGUAGES = [
    ("en", "English"),
    ("es", "Español"),
    ("fr", "Français"),
    ("de", "Deutsch"),
    ("ar", "العربية"),
    ("zh-hans", "简体中文"),
]
FORMAT_MODULE_PATH = "config.formats"
LOCALE_PATHS = [CONFIG_DIR / "locale"]
TIME_ZONE = env.text("MACGUFFIN_TIME_ZONE", "UTC")

# The grid of suspects sends six fields for each of up to 256.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 2000
# A pasted class list may be 5 MB, and up to three times that once it is percent-encoded.
DATA_UPLOAD_MAX_MEMORY_SIZE = 16 * 2**20

STATIC_URL = "/static/"
STATIC_ROOT = HOME / "static"
STATICFILES_DIRS = [
    ("fonts", fontpkg_atkinson_hyperlegible.ROOT / "files"),
    ("fonts", fontpkg_dm_serif_display.ROOT / "files"),
    ("fonts", fontpkg_noto_sans_arabic.ROOT / "files"),
]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"},
    "staticfiles": {"BACKEND": "operations.static_files.HashedStorage"},
}

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:", "blob:"],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "accounts.tokens.PersonalTokenAuthentication",
        "accounts.authentication.CookieAuthentication",
    ],
    "DEFAULT_PAGINATION_CLASS": "rest_framework.pagination.PageNumberPagination",
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "DEFAULT_THROTTLE_CLASSES": ["home.api.AddressThrottle"],
    "EXCEPTION_HANDLER": "home.api.handle_exception",
    "PAGE_SIZE": 100,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "MacGuffin",
    "DESCRIPTION": (
        "To play, open a table, give its `token` to **Authorize** as `seat`, and make the move "
        "`start`. Guests need nothing more. [Back to the games](/)"
    ),
    "TAGS": [
        {"name": "tables", "description": "Open a table, take a seat, and play."},
        {"name": "replays", "description": "Finished games, with the coach's review."},
    ],
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SERVE_INCLUDE_SCHEMA": False,
    # A deep link is a link inside a button, which a screen reader cannot tell apart.
    "SWAGGER_UI_SETTINGS": {"deepLinking": False},
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": f"{STATIC_URL}art/macguffin.svg",
    "POSTPROCESSING_HOOKS": ["tabletop.web.api.schema.complete"],
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "text": {"()": "config.logs.TextFormatter"},
        "json": {"()": "config.logs.JSONFormatter"},
    },
    "filters": {"unrepeated": {"()": "config.logs.Unrepeated"}},
    "handlers": {
        "console": {
            "class": "logging.StreamHandler",
            "filters": ["unrepeated"],
            "formatter": env.text("MACGUFFIN_LOG", "text"),
        }
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "tabletop": {"level": "INFO" if env.text("MACGUFFIN_LOG") else "WARNING"},
    },
}
