"""The museum's chapter of the casebook: its cases and their stars, its plots and its badges."""

from collections.abc import Callable, Mapping

from django.db.models import Q
from django.db.models.lookups import Exact, GreaterThanOrEqual
from django.utils.translation import gettext_lazy as _

from accounts.badges import Badge, any_game, metric
from accounts.casebook import WON, Casebook, Chapter, Record, Tally, Trend
from accounts.models import User
from cases import labels
from games.planning import GAME, STARTER_PACK
from games.selectors import playable_museums

SOLVED_UNAIDED = Q(WON, game=GAME, ranked=True)
WARM_SECONDS = 120


def stars(tally: Tally, par_seconds: float) -> int:
    """One for solving a case, two for doing it unaided, three for doing that within par."""
    if tally.best_seconds is None:
        return min(tally.won, 1)
    return 3 if tally.best_seconds <= par_seconds else 2


def case_records(tallies: Mapping[str, Tally], user: User | None) -> list[Record]:
    """The starter's cases, and those of every other pack that the player has played from."""
    records, opened = [], {STARTER_PACK, *(subject.rpartition("/")[0] for subject in tallies)}
    for playable in (
        playable for playable in playable_museums(user) if playable.pack.slug in opened
    ):
        for difficulty, label in labels.DIFFICULTIES.items():
            group = f"{playable.pack.title} · {label}" if playable.prefix else label
            for case in (case for case in playable.museum.cases if case.difficulty == difficulty):
                address, par = playable.prefix + case.slug, case.seconds / 2
                tally = tallies.get(address, Tally())
                records.append(Record(address, case.title, tally, group, stars(tally, par), par))
    return records


def _flawless(tries: str, right: str, *, at_least: int) -> Callable[[Casebook], bool]:
    return any_game(
        SOLVED_UNAIDED
        & Q(GreaterThanOrEqual(metric(tries), at_least), Exact(metric(right), metric(tries)))
    )


def _was_quick(book: Casebook) -> bool:
    best = book.total(GAME).best_seconds
    return best is not None and best <= WARM_SECONDS


BADGES = (
    Badge("first-collar", _("First Collar"), _("Solve a case."), lambda book: book.total(GAME).won),
    Badge(
        "eagle-eye",
        _("Eagle Eye"),
        _("Solve a case unaided, with five scenes or more and no wrong codex."),
        _flawless("scenes", "scenes_right", at_least=5),
    ),
    Badge(
        "tidy-notebook",
        _("Tidy Notebook"),
        _("Solve a case unaided, ruling out five suspects or more, each for a good reason."),
        _flawless("rulings", "rulings_sound", at_least=5),
    ),
    Badge(
        "still-warm",
        _("Tea Still Warm"),
        _("Solve a case unaided within two minutes."),
        _was_quick,
    ),
    Badge(
        "full-cabinet",
        _("Full Cabinet"),
        _("Solve twelve different cases."),
        lambda book: sum(tally.won > 0 for tally in book.subjects(GAME).values()),
        goal=12,
    ),
)
CHAPTER = Chapter(
    game=GAME,
    title=_("Museum"),
    records=case_records,
    template="games/casebook.html",
    trends=[
        Trend(_("Seconds a scene"), _("Lower is quicker."), "search_seconds", per="scenes"),
        Trend(
            _("Codex accuracy"),
            _("The symbols that you named right."),
            "dials_right",
            per="dials",
            is_percentage=True,
        ),
        Trend(_("Clues a case"), _("In the cases that you solved."), "clues"),
    ],
    badges=BADGES,
)
