from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games.kind import MUSEUM
        from tabletop.core import registry

        registry.register(MUSEUM)
