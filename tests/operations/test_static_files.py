import re
from urllib.parse import urljoin

from django.templatetags.static import static

from tests.support.api import ApiSeat

REFERENCES = {
    "js": r"""(?:from|import) ?\(?["'](\.[^"']+)["']""",
    "css": r"""url\(["']?(?!data:|#|%23)([^"')]+)""",
}


def test_all_that_a_table_loads_has_a_hashed_name_and_is_kept_for_good(server):
    wanted, seen = [], set()
    for game in ("museum", "mansion"):
        host = ApiSeat.host(server.http, game)
        page = server.http.get(f"/t/{host.code}/", headers={"Cookie": f"device={host.token}"})
        wanted += re.findall(r'"(/static/[^" ]+)', page.text)
    on_the_pages = set(wanted)
    while wanted:
        if (url := wanted.pop()) not in seen:
            seen.add(url)
            answer = server.http.get(url)
            assert "immutable" in answer.headers.get("Cache-Control", ""), url
            if pattern := REFERENCES.get(url.rpartition(".")[2]):
                wanted += [urljoin(url, each) for each in re.findall(pattern, answer.text)]
    assert {"js", "svg"} <= {url.rpartition(".")[2] for url in seen - on_the_pages}
    # A module that had two names would run twice.
    assert len({re.sub(r"\.[0-9a-f]{12}\.", ".", url) for url in seen}) == len(seen)


def test_a_file_that_is_missing_does_not_break_the_page_that_names_it():
    assert static("art/gone.svg") == "/static/art/gone.svg"
