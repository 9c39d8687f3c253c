"""A teacher's console keeps itself current."""

from playwright.sync_api import expect

from tests.support.browsers import press


def test_an_update_keeps_the_focus_and_an_outage_is_told(console):
    hint = console.locator("#table-1").get_by_role("button", name="Hint")
    hint.focus()
    clock = console.locator("#table-1 .table-clock")
    expect(clock).not_to_have_text(clock.inner_text())
    expect(hint).to_be_focused()

    console.context.set_offline(True)
    expect(console.get_by_text("Reconnecting")).to_be_visible()
    console.context.set_offline(False)
    expect(console.get_by_text("Reconnecting")).to_be_hidden()

    press(console, "Message and more")
    console.get_by_label("Message (up to").fill("Look & listen")
    press(console, "Send")
    expect(console.get_by_text("Message sent.")).to_be_visible()
    expect(console.locator("#message")).to_have_value("")

    console.context.clear_cookies()
    console.wait_for_url("**/login/**")
