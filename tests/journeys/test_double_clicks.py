"""Forms as an impatient person uses them."""

from playwright.sync_api import expect

from tests.support.browsers import press
from tests.support.players import PASSWORD

# As when the first answer is slow: the server has it, and the browser drops it for the second.
PRESS_TWICE = """async button => {
    const body = new URLSearchParams(new FormData(button.form, button));
    await fetch(button.form.action, {method: "POST", body, redirect: "manual"});
    button.click();
}"""


def press_twice(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name, exact=True).evaluate(PRESS_TWICE)


def test_pressing_twice_and_reloading_make_one_account_token_and_code(server, open_page):
    page = open_page(f"{server.url}/accounts/signup/")
    page.get_by_label("Username").fill("hasty")
    for field in page.locator("[type=password]").all():
        field.fill(PASSWORD)
    press_twice(page, "Sign up")
    expect(page.get_by_role("button", name="Sign out hasty")).to_be_visible()

    for address, label, typed, button in [
        ("tokens", "What is it for?", "my bot", "Make a token"),
        ("recovery-code", "Your password", PASSWORD, "Make a code"),
    ]:
        page.goto(f"{server.url}/accounts/{address}/")
        page.get_by_label(label).fill(typed)
        press_twice(page, button)
        secret = page.locator(".secret").inner_text()
        page.reload()
        expect(page.locator(".secret")).to_have_text(secret)
    press(page, "I have written it down")
    page.goto(f"{server.url}/accounts/tokens/")
    expect(page.get_by_role("button", name="Revoke")).to_have_count(1)
