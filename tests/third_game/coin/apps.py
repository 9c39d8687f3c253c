from django.apps import AppConfig

from tabletop.apps import register_game


class CoinConfig(AppConfig):
    name = "tests.third_game.coin"

    def ready(self):
        from tests.third_game.coin.kind import COIN

        register_game(COIN)
