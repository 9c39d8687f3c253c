"""The mansion's section of the casebook: the record against each opponent, a plot and badges."""

from collections.abc import Mapping

from django.db.models import Q
from django.db.models.functions import Coalesce
from django.db.models.lookups import Exact, GreaterThanOrEqual, LessThanOrEqual
from django.utils.translation import gettext_lazy as _

from accounts.badges import Badge, any_game, games
from accounts.casebook import SKILFUL, Metrics, Record, Section, Tally, Trend, metric
from accounts.models import User
from mansion.bots import BOTS
from mansion.engine.state import STEPS
from mansion.planning import GAME

ALL_SOLVED = Q(
    Q(SKILFUL, game=GAME),
    GreaterThanOrEqual(metric("mysteries"), 1),
    Exact(metric("mysteries_solved"), metric("mysteries")),
)
# Older results have no `mystery_steps`.
STEPS_TAKEN = Coalesce(metric("mystery_steps"), metric("guesses"))
COMPANY_MATCHES = 3
OPPONENTS = {**BOTS.levels, "people": _("Other people"), "solo": _("On your own")}


def opponent_records(tallies: Mapping[str, Tally], user: User | None) -> list[Record]:
    return [Record(slug, name, tallies.get(slug, Tally())) for slug, name in OPPONENTS.items()]


def with_steps(metrics: Metrics) -> Metrics:
    """Older results count a mystery that was broken off. Too few guesses give one away."""
    solved, guesses = metrics.get("mysteries_solved", 0), metrics.get("guesses", 0)
    fewest = solved + STEPS * (metrics.get("mysteries", 0) - solved)
    return {"mystery_steps": guesses, **metrics} if guesses >= fewest else metrics


BADGES = (
    Badge(
        "front-door",
        _("Key to the Door"),
        _("Win at the mansion."),
        lambda book: book.total(GAME).won,
    ),
    Badge(
        "sure-footed",
        _("Sure-Footed"),
        _("Solve all of a match’s mysteries unaided, with every guess fitting the steps so far."),
        any_game(ALL_SOLVED & Q(Exact(metric("guesses_sound"), metric("guesses")))),
    ),
    Badge(
        "short-cut",
        _("Short Cut"),
        _("Solve all your mysteries in a match unaided, in six guesses each on average."),
        any_game(ALL_SOLVED & Q(LessThanOrEqual(STEPS_TAKEN, metric("mysteries") * 6))),
    ),
    Badge(
        "good-company",
        _("Good Company"),
        _("Play three matches against other people."),
        games(Q(game=GAME, subject="people"), up_to=COMPANY_MATCHES),
        goal=COMPANY_MATCHES,
    ),
    Badge(
        "spanner",
        # Translators: A badge, for beating a clockwork bot.
        _("Spanner in the Works"),
        _("Beat the mansion’s best bot unaided."),
        lambda book: book.tally(GAME, "mastermind").best_seconds is not None,
    ),
)
SECTION = Section(
    game=GAME,
    title=_("Mansion"),
    records=opponent_records,
    template="mansion/casebook.html",
    trends=[
        Trend(
            # Translators: Guesses per mystery.
            _("Guesses a mystery"),
            _("Fewer is better."),
            "mystery_steps",
            per="mysteries",
            upgrade=with_steps,
        )
    ],
    name_of=lambda subject: OPPONENTS.get(subject, ""),
    badges=BADGES,
)
