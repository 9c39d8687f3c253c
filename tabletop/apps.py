from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class TabletopConfig(AppConfig):
    name = "tabletop"

    def ready(self) -> None:
        from tabletop import receivers  # noqa: F401
        from tabletop.dailies import exports  # noqa: F401
        from tabletop.results import promotions  # noqa: F401

        # As with `admin`, a game's app registers each of these by having a module of that name.
        autodiscover_modules("coaching", "supervision", "daily")
