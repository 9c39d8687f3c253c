"""How the engine contract drives the mansion."""

from msgspec.structs import replace

from mansion.engine import moves
from mansion.engine.deduction import fitting_mysteries
from mansion.engine.state import Mode, Options, Proposal, Suggestion, slugs_of
from tabletop.core.engine import Hint, Player

STRANGER = 99
SWITCHES = ("shared", "first_to_arrive", "simultaneous", "beginner", "show_count", "warnings")


def setup(mansion, rng):
    """Options and players that the engine accepts."""
    options = Options(
        opponent=rng.choice(["people", "people", "people", "solo", "sleuth"]),
        track=rng.choice([14, 40]),
        step_seconds=rng.choice([0, 10]),
        hints=rng.random() < 0.5,
        **{switch: rng.random() < 0.4 for switch in SWITCHES},
    )
    players = [Player(seat, team=rng.choice([None, 0, 1])) for seat in range(rng.randint(1, 4))]
    return options, players + [Player(9, is_bot=True)] * (options.opponent == "sleuth")


def seats(state):
    return [member.seat for member in state.present]


def candidate(state, rng):
    """A seat and a move: often legal and useful, sometimes neither."""
    columns, member = state.deal.columns, rng.choice(state.present)
    task, column = state.task_of(member), rng.choice(columns)
    cards = any_cards(state, rng)
    if task and rng.random() < 0.5:
        if task.proposal:
            cards = task.proposal.cards
        elif task.secret and rng.random() < 0.2:
            cards = task.secret
        move = moves.MakeGuess if task.secret else moves.SetMystery
        return member.seat, move(slugs_of(columns, cards))
    others = [
        moves.SetMystery(slugs_of(columns, cards)),
        moves.MakeGuess(slugs_of(columns, cards), step=rng.choice([None, 1])),
        moves.SuggestCards(slugs_of(columns, (None, *cards[1:]))),
        moves.MarkCard(column.slug, rng.choice(column.cards), rng.choice(["", "out", "sure"])),
        moves.Withdraw(),
        Hint(),
    ]
    return member.seat, rng.choice(others)


def twin(state, seat, rng):
    """The same game with every secret that this seat has not earned dealt differently."""
    member = state.member(seat)
    for mystery in state.open_mysteries:
        has_set_it = member and member.team == mystery.setter and state.deal.mode is not Mode.SHARED
        if mystery.secret and not has_set_it:
            fitting = fitting_mysteries(state.deal.sizes, mystery.evidence)
            mystery = replace(mystery, secret=rng.choice(fitting))
        if member not in state.team(mystery.active_team):
            cards = any_cards(state, rng)
            mystery = replace(
                mystery,
                suggestions=(Suggestion(STRANGER, cards),),
                proposal=Proposal(STRANGER, cards),
                notebook=(),
                hint=cards,
            )
        state = state.with_mystery(mystery)
    return replace(state, deal=replace(state.deal, seed="another"))


def any_cards(state, rng):
    return tuple(map(rng.randrange, state.deal.sizes))
