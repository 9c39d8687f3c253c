from django.apps import AppConfig

from tabletop.apps import register_game


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games.kind import MUSEUM

        register_game(MUSEUM)
