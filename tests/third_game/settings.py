from pathlib import Path

from tests.settings import *  # noqa: F403
from tests.settings import INSTALLED_APPS, TEMPLATES

INSTALLED_APPS = [*INSTALLED_APPS, "tests.third_game.coin"]
# Stands in for templates/coin/, since live screens are read from the project's own folder.
TEMPLATES[0]["DIRS"].append(Path(__file__).parent / "coin" / "templates")
