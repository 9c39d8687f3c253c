"""Players who arrive late, change their aids or leave, and the cards that move with them."""

from itertools import filterfalse

from msgspec.structs import replace

from games.engine import aids, scenes, witnesses
from games.engine.state import Aid, HintRequest, Member, State
from tabletop.core.engine import Player

Hands = dict[int, list[str]]


def arrive(state: State, player: Player) -> State:
    member = Member(player.seat, player.heads, player.is_bot, (), bool(state.deal.statements))
    state = aids.record(replace(state, crew=(*state.crew, member)), player)
    state = shrink_hands(_take_share(state, player.seat))
    return witnesses.after_arrival(state, player.seat) if state.held else state


def adjust(state: State, player: Player) -> State:
    """Cards move only if it is the size of the hand that has changed."""
    before, state = state, aids.record(state, player)
    was_small, is_small = (player.seat in s.seats_with(Aid.SMALL_HAND) for s in (before, state))
    if was_small == is_small:
        return state
    return shrink_hands(state if is_small else _take_share(state, player.seat))


def shrink_hands(state: State) -> State:
    """Smaller hands pass their spare suspects to the emptiest of the others, if there are any."""
    if not (small := state.seats_with(Aid.SMALL_HAND)):
        return state
    hands = _hands(state)
    takers = [hand for seat, hand in hands.items() if seat not in small]
    for seat in small if takers else ():
        spare = _in_question(state, hands[seat])[aids.hand_limit(state) :]
        hands[seat] = [slug for slug in hands[seat] if slug not in spare]
        _deal_out(state, spare, takers)
    return _with_hands(state, hands)


def _take_share(state: State, taker: int) -> State:
    """A fair share of the suspects still in question, from the fullest hands."""
    hands = _hands(state)
    live = {seat: _in_question(state, hand) for seat, hand in hands.items()}
    share = sum(map(len, live.values())) // len(hands)
    if taker in state.seats_with(Aid.SMALL_HAND):
        share = min(share, aids.hand_limit(state))
    for _ in range(share - len(live.pop(taker))):
        giver = max(live, key=lambda seat: len(live[seat]))
        hands[taker].append(slug := live[giver].pop())
        hands[giver].remove(slug)
    return _with_hands(state, hands)


def depart(state: State, seat: int) -> State:
    """The leaver's hand may hold the culprit, so it is dealt out again."""
    if state.operator.seat == seat:
        state = replace(state, operator=scenes.next_operator(state, skip=(seat,)))
    hands, small = _hands(state), state.seats_with(Aid.SMALL_HAND)
    loose = hands.pop(seat)
    takers = [hand for other, hand in hands.items() if other not in small] or [*hands.values()]
    _deal_out(state, loose, takers)
    state = replace(
        _with_hands(state, hands),
        aids=tuple(pair for pair in state.aids if pair[0] != seat),
        call_outs=tuple(call for call in state.call_outs if call.seat != seat),
        searches=tuple(search for search in state.searches if search.seat != seat),
        suggestions=tuple(pair for pair in state.suggestions if pair[0] != seat),
        hint_request=HintRequest(tuple(s for s in state.hint_request.agreed if s != seat)),
        proposal=None if state.proposal and state.proposal.seat == seat else state.proposal,
    )
    return witnesses.after_departure(state) if state.held else state


def _deal_out(state: State, slugs: list[str], takers: list[list[str]]) -> None:
    """Each goes to the hand with the fewest suspects still in question."""
    sizes = [len(_in_question(state, hand)) for hand in takers]
    for slug in slugs:
        emptiest = sizes.index(min(sizes))
        takers[emptiest].append(slug)
        sizes[emptiest] += slug not in state.ruled_out


def _hands(state: State) -> Hands:
    return {member.seat: list(member.hand) for member in state.crew}


def _with_hands(state: State, hands: Hands) -> State:
    """A seat that has no hand among them leaves the crew."""
    crew = (replace(m, hand=tuple(hands[m.seat])) for m in state.crew if m.seat in hands)
    return replace(state, crew=tuple(crew))


def _in_question(state: State, hand: list[str]) -> list[str]:
    return [*filterfalse(state.ruled_out.__contains__, hand)]
