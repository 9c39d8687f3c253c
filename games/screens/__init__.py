"""The museum's screen, region by region."""

from cases import labels
from cases.templatetags.museum import barcode, names_of, suspect_face
from games.screens import codex, evidence, lobby, scene, suspects
from tabletop.rendering.regions import Layout, Region
from tabletop.rendering.templates import GLOBALS

GLOBALS.update(barcode=barcode, labels=labels, names_of=names_of, suspect_face=suspect_face)

LAYOUT = Layout(
    frame=Region("stage", "games/play.jinja#frame", "game.case playlist.options.guided"),
    regions=[*lobby.REGIONS, *scene.REGIONS, *codex.REGIONS, *evidence.REGIONS, *suspects.REGIONS],
    stylesheets=[
        f"games/{name}.css"
        for name in ("museum", "scene", "codex", "evidence", "cards", "hint-request")
    ],
    scripts=[f"games/{name}.js" for name in ("museum", "codex", "viewport")],
    home_template="games/home.html",
)
