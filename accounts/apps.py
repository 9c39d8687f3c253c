from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        from accounts import known_browsers, receivers  # noqa: F401

        # As with `admin`, an app adds its part of each by having a module of that name.
        autodiscover_modules("casebook", "exports")
