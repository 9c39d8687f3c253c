"""The museum's screen, region by region."""

from games.screens import codex, evidence, lobby, scene, suspects
from tabletop.rendering.regions import Layout, Region

LAYOUT = Layout(
    frame=Region("stage", "games/play.html", "game.case playlist.options.guided", codex.shapes),
    regions=[*lobby.REGIONS, *scene.REGIONS, *codex.REGIONS, *evidence.REGIONS, *suspects.REGIONS],
    stylesheets=[
        f"games/{name}.css"
        for name in ("museum", "scene", "codex", "evidence", "cards", "hint-request")
    ],
    scripts=[f"games/{name}.js" for name in ("museum", "codex", "viewport")],
    home_template="games/home.html",
)
