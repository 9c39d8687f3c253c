from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        from accounts import known_browsers, receivers  # noqa: F401

        # As with `admin`, a game's app adds its chapter by having a module of this name.
        autodiscover_modules("casebook")
