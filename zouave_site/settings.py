"""Django's settings. A host's choices come from the environment; docs/hosting.md lists them."""

import secrets
from datetime import timedelta
from pathlib import Path

import django_stubs_ext
from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured
from jinja2 import StrictUndefined

from .config import environment, languages, logs
from .config.address import site_address
from .config.data_dir import keep_key, open_data_dir

django_stubs_ext.monkeypatch()  # lets annotations like ModelAdmin[Game] run

PACKAGE = Path(__file__).resolve().parent
ASSETS = PACKAGE / "_bundled" if (PACKAGE / "_bundled").is_dir() else PACKAGE.parent
DATA_DIR = open_data_dir()
ADDRESS = site_address(DATA_DIR)
SITE_URL = str(ADDRESS)

INSTALLED_APPS = [
    "daphne",
    "zouave_site",
    "zouave_site.accounts",
    "games",
    "allauth",
    "allauth.account",
    "django_htmx",
    "django.contrib.admin.apps.SimpleAdminConfig",  # games.moderation.admin has the one site
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "zouave_site.web.middleware.refuse_nul",
    "zouave_site.web.waits.send_retry_after",
    "zouave_site.accounts.repeats.answer_repeats",
    "zouave_site.accounts.sessions.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "zouave_site.accounts.sessions.renew_sign_in",
    "zouave_site.accounts.zones.learn_time_zone",
    "zouave_site.accounts.languages.speak_their_language",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "zouave_site.web.middleware.tell_htmx_to_sign_in",
    "games.players.middleware.GuestMiddleware",
]
ROOT_URLCONF = "zouave_site.urls"
ASGI_APPLICATION = "zouave_site.asgi.application"
TIME_ZONE = "UTC"

# Cookies ignore ports, so sites on one host need different names for theirs.
COOKIE_PREFIX = environment.cookie_prefix()
SESSION_COOKIE_NAME = f"{COOKIE_PREFIX}sessionid"
CSRF_COOKIE_NAME = f"{COOKIE_PREFIX}csrftoken"
LANGUAGE_COOKIE_NAME = f"{COOKIE_PREFIX}django_language"

# Languages

LANGUAGES = languages.LANGUAGES
LANGUAGE_CODE = "en"
LOCALE_PATHS = [DATA_DIR / "locale"]  # compiled from zouave_site/locale as a server starts
FORMAT_MODULE_PATH = "zouave_site.formats"
LANGUAGE_COOKIE_AGE = int(timedelta(days=365).total_seconds())
LANGUAGE_COOKIE_HTTPONLY, LANGUAGE_COOKIE_SECURE = True, ADDRESS.secure
LANGUAGE_COOKIE_SAMESITE = "Lax"

# Security

DEBUG = False
SECRET_KEY = keep_key(DATA_DIR / "secret-key", lambda: secrets.token_urlsafe(50))
ALLOWED_HOSTS = ADDRESS.hosts
CSRF_TRUSTED_ORIGINS = ADDRESS.origins
CSRF_FAILURE_VIEW = "zouave_site.accounts.views.csrf_failure"
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = ADDRESS.secure
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if ADDRESS.secure else 0
# Django would have HSTS cover every subdomain and ask to be built into browsers. The domain's
# other sites are not ours to bind, and neither step can be taken back quickly.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
SECURE_SSL_HOST = SITE_URL.partition("://")[2]
SECURE_REDIRECT_EXEMPT = ["^healthz$"]
PROXIES = environment.proxies(secure=ADDRESS.secure)
# Browsers complain of this header over plain http, and ignore it.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if ADDRESS.secure else None
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

# Storage and messaging

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATABASES = {"default": environment.database(DATA_DIR)}
REDIS_URL = environment.redis_url()
CACHES = environment.caches(REDIS_URL, SECRET_KEY)
CHANNEL_LAYERS = {"default": environment.channel_layer(REDIS_URL, SECRET_KEY)}

SENDS_MAIL = bool(environment.given("EMAIL_URL"))
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = environment.mail_from() or f"Zouave <zouave@{ADDRESS.host}>"
globals().update(environment.mail())

# Accounts

SIGNUP = environment.given("ZOUAVE_SIGNUP").lower() or "open"
if SIGNUP not in ("open", "invite"):
    raise ImproperlyConfigured(f"ZOUAVE_SIGNUP is {SIGNUP!r}: set it to open or invite.")

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["zouave_site.accounts.backends.NameBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "UserAttributeSimilarity")
]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.Argon2PasswordHasher"]
SESSION_COOKIE_AGE = int(timedelta(days=90).total_seconds())
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"

ACCOUNT_ADAPTER = "games.players.adapter.SiteAdapter"
ACCOUNT_FORMS = {
    "change_password": "zouave_site.accounts.forms.ChangePasswordForm",
    "login": "zouave_site.accounts.forms.LoginForm",
    "request_login_code": "zouave_site.accounts.forms.RequestCodeForm",
    "reset_password_from_key": "zouave_site.accounts.forms.ResetPasswordKeyForm",
    "signup": "zouave_site.accounts.forms.SignupForm",
}
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "email"]
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_REAUTHENTICATION_REQUIRED = True  # to change the address, which can reset the password
ACCOUNT_EMAIL_VERIFICATION = "optional" if SENDS_MAIL else "none"
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_PREVENT_ENUMERATION = "strict"  # anyone may give any address; only one can confirm it
ACCOUNT_EMAIL_SUBJECT_PREFIX = "Zouave: "
ACCOUNT_DEFAULT_HTTP_PROTOCOL = "https" if ADDRESS.secure else "http"
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_LOGIN_BY_CODE_ENABLED = True  # its page says so if the site sends no mail
ACCOUNT_LOGIN_BY_CODE_TIMEOUT = 600
# A class behind one address must get in, mistakes and all. games.limits has sign-ups.
ACCOUNT_RATE_LIMITS = {"signup": None, "login": "200/m/ip"}

# Pages

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {
            "loaders": [
                (
                    "django.template.loaders.cached.Loader",
                    [
                        "zouave_site.web.templates.UnindentingLoader",
                        "django.template.loaders.app_directories.Loader",
                    ],
                )
            ],
            "builtins": ["django.templatetags.i18n", "django.templatetags.static", "games.tags"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "zouave_site.web.context.site",
                "games.context.desk",
                "games.context.house",
            ],
        },
    },
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {
            "environment": "games.table.engine.Engine",
            "undefined": StrictUndefined,
            "trim_blocks": True,
            "extensions": ["jinja2.ext.i18n", "zouave_site.web.templates.Unindenting"],
        },
    },
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"
STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [ASSETS / "static"]
STORAGES = {"staticfiles": {"BACKEND": "zouave_site.server.static_files.Storage"}}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"discreet": {"()": logs.Formatter}},
    "handlers": {
        "stderr": {
            "class": "logging.StreamHandler",
            "formatter": "discreet",
            "filters": [logs.explain_wrong_host],
        }
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "daphne": {"level": "ERROR"},  # its warnings quote addresses, which may be reset links
    },
}
