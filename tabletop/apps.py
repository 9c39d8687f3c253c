from django.apps import AppConfig

from tabletop.core.registry import GameKind, kinds


class TabletopConfig(AppConfig):
    name = "tabletop"

    def ready(self) -> None:
        from tabletop import receivers  # noqa: F401


def register_game(kind: GameKind) -> None:
    """Call from `AppConfig.ready`. The apps below this one are handed their parts."""
    from accounts import casebook, exports
    from packs import registry
    from tabletop.rendering.templates import GLOBALS

    kinds[kind.slug] = kind
    registry.register(kind.content)
    exports.readers.update(kind.exports)
    GLOBALS.update(kind.template_globals)
    if kind.casebook:
        casebook.sections[kind.slug] = kind.casebook
