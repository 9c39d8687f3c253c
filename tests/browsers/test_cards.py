from playwright.sync_api import expect


def test_a_scanned_code_reaches_the_form_as_it_was_written(server, open_page):
    page = open_page(f"{server.url}/card/#ＡＢ 12–с%")  # noqa: RUF001
    expect(page.get_by_label("The code on your card")).to_have_value("ＡＢ 12–с%")  # noqa: RUF001
