"""The mansion's screen, region by region."""

from mansion.screens import desk, estate, lobby
from tabletop.rendering.regions import Layout, Region

LAYOUT = Layout(
    frame=Region("stage", "mansion/play.html", "code game.options game.columns", desk.cards),
    regions=[*lobby.REGIONS, *estate.REGIONS, *desk.REGIONS],
    stylesheets=[
        f"mansion/{name}.css" for name in ("pieces", "estate", "desk", "notices", "mansion")
    ],
    scripts=["mansion/mansion.js"],
    home_template="mansion/home.html",
)
