"""The installed product, away from the checkout, and the program that the docs show."""

import re
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

from tests.support.api import ApiSeat
from tests.support.servers import program

ROOT = Path(__file__).parents[2]


def test_the_wheel_serves_both_games_the_admin_and_all_the_art(launch, tmp_path):
    uv = program("uv", str(ROOT / ".uv/bin/uv"))
    subprocess.run([uv, "build", "--wheel", "--quiet", "--out-dir", tmp_path], cwd=ROOT, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")

    # Without `site`, Python never reads the .pth file that leads back to the checkout.
    libraries = f"{tmp_path / 'site'}:{sysconfig.get_path('purelib')}"
    # Celery puts the working directory on the path, so that must not be the checkout either.
    start = f"import os; os.chdir({str(tmp_path)!r}); from config.cli import main; main()"
    installed = [sys.executable, "-S", "-P", "-c", start]
    server = launch(program=installed, PYTHONPATH=libraries)

    pages = [server.http.get(path) for path in ("/", "/admin/login/", "/api/v1/docs/")]
    for game in ("museum", "mansion"):
        host = ApiSeat.host(
            server.http, game, **({"opponent": "solo"} if game == "mansion" else {})
        )
        host.move("start")
        pages.append(
            server.http.get(f"/t/{host.code}/", headers={"Cookie": f"device={host.token}"})
        )
    assert all(page.status_code in (200, 302) for page in pages)
    assets = {
        a
        for page in pages
        for a in re.findall(r'"(/(?:static|pictures|museum/scenes)/[^" ]+)', page.text)
    }
    assert len(assets) > 100
    assert [asset for asset in assets if not server.http.get(asset).is_success] == []


def test_the_bot_in_the_docs_solves_a_mystery(server):
    [source] = re.findall(r"```python\n(.*?)```", (ROOT / "docs/api.md").read_text(), re.DOTALL)
    assert len(source.splitlines()) <= 30
    guesses = subprocess.check_output([sys.executable, "-c", source, server.url], text=True)
    assert guesses.endswith("4 right\n") or guesses.count("\n") == 12


def test_packs_are_listed_without_their_hiding_spots(server):
    slugs = [pack["slug"] for pack in server.http.get("/api/v1/packs/").json()["results"]]
    assert {"mansion", "museum", "prank"} <= set(slugs)
    content = server.http.get("/api/v1/packs/museum/").json()["content"]
    assert len(content["suspects"]) == 36 and "scenes" not in content
    assert server.http.get("/api/v1/nothing/").json()["code"] == "not_found"
