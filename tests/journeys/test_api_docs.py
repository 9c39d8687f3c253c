from playwright.sync_api import expect

from tests.support.browsers import assert_accessible, press


def test_the_docs_open_a_table_with_nothing_from_another_host(server, open_page):
    page, asked = open_page("about:blank"), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(f"{server.url}/api/v1/docs/")
    page.click("#operations-tables-tables_create .opblock-summary-control")
    press(page, "Try it out")
    press(page, "Execute")
    expect(page.locator(".live-responses-table")).to_contain_text('"token"')
    assert_accessible(page)
    assert all(url.startswith((server.url, "data:", "blob:")) for url in asked)
