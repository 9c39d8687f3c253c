"""Whom the arrest dialog offers, as the cards change under it."""

from playwright.sync_api import expect

from tests.support.api import ApiSeat
from tests.support.browsers import assert_accessible, press
from tests.support.museum_pages import expect_verdict, page_of
from tests.support.servers import eventually


def expect_offered(page, slugs):
    inputs = page.locator(".line-up input")
    eventually(lambda: sorted(inputs.evaluate_all("all => all.map(x => x.value)")) == sorted(slugs))


def test_it_offers_own_and_open_cards_that_are_neither_ruled_out_nor_caught(server, open_page):
    host = ApiSeat.host(server.http, case="three-ring-circus")
    guest = host.invite()
    page = page_of(open_page, server, guest)
    host.move("start")
    state = server.state(host.code)
    theirs, own = ({*member.hand} for member in state.crew)
    culprits = [card.slug for card in state.deal.culprits]
    press(page, "Arrest")
    expect_offered(page, own)

    guest.move("rule_out", suspect=(own_out := min(own.difference(culprits))))
    host.move("rule_out", suspect=(their_out := min(theirs.difference(culprits))))
    for seat in (host, guest):
        seat.move("show_hand")
    expect_offered(page, (own | theirs) - {own_out, their_out})
    names = page.locator(".line-up .card-name").all_text_contents()
    assert names == page.evaluate("names => names.sort((a, b) => a.localeCompare(b))", names)
    assert_accessible(page)

    host.move("arrest", suspect=culprits[0])
    guest.move("confirm", suspect=culprits[0])
    guest.move("restore", suspect=own_out)
    expect_offered(page, (own | theirs) - {their_out, culprits[0]})
    host.move("show_hand", open=False)
    expect_offered(page, own - {culprits[0]})
    page.reload()
    expect_offered(page, own - {culprits[0]})


def test_a_choice_outlasts_the_clock_and_the_last_chance_offers_everyone(server, open_page):
    host = ApiSeat.host(server.http, seconds=5)
    page = page_of(open_page, server, host.invite())
    host.move("start")
    state = server.state(host.code)
    chosen = state.crew[1].hand[0]
    press(page, "Arrest")
    page.click(f"label:has(#accuse-{chosen})")
    expect_offered(page, [card.slug for card in state.deal.cards])
    expect(page.locator(f"#accuse-{chosen}")).to_be_checked()
    press(page, "Arrest this suspect")
    eventually(lambda: server.state(host.code).proposal)
    host.move("confirm", suspect=chosen)
    is_right = chosen == state.deal.culprits[0].slug
    expect_verdict(page, "Case solved" if is_right else "False arrest")
