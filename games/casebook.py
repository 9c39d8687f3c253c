"""The museum's section of the casebook: its cases and their stars, its plots and its badges."""

from collections.abc import Callable, Iterator, Mapping

from django.db.models import Q
from django.db.models.lookups import Exact, GreaterThanOrEqual
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from accounts.badges import Badge, any_game
from accounts.casebook import SKILFUL, WON, Casebook, Record, Section, Tally, Trend, metric
from accounts.models import User
from accounts.portraits import Portrait, for_badge
from accounts.ranks import Rank
from cases import labels
from games.planning import GAME, STARTER_PACK
from games.selectors import playable_museum, playable_museums
from games.story.career import CAREER
from games.story.progress import Story

SOLVED_BY_SKILL = Q(WON, SKILFUL, game=GAME)
WARM_SECONDS = 120


def stars(tally: Tally, par_seconds: float) -> int:
    """One for solving a case, two for doing it unaided, three for proving it so within par."""
    if tally.best_seconds is not None and tally.best_seconds <= par_seconds:
        return 3
    return 2 if tally.won_unaided else min(tally.won, 1)


def case_records(tallies: Mapping[str, Tally], user: User | None) -> list[Record]:
    """The starter's cases, and those of every other pack that the player has played from."""
    records, opened = [], {STARTER_PACK, *(subject.rpartition("/")[0] for subject in tallies)}
    for playable in playable_museums(user, among=opened):
        for difficulty, label in labels.DIFFICULTIES.items():
            group = f"{playable.pack.shown_title} · {label}" if playable.prefix else label
            for case in (c for c in playable.museum.listed_cases if c.difficulty == difficulty):
                address, par = playable.prefix + case.slug, case.seconds / 2
                tally = tallies.get(address, Tally())
                records.append(Record(address, case.title, tally, group, stars(tally, par), par))
    return records


def _flawless(tries: str, right: str, *, at_least: int) -> Callable[[Casebook], bool]:
    return any_game(
        SOLVED_BY_SKILL
        & Q(GreaterThanOrEqual(metric(tries), at_least), Exact(metric(right), metric(tries)))
    )


def _was_quick(book: Casebook) -> bool:
    best = book.total(GAME).best_seconds
    return best is not None and best <= WARM_SECONDS


EAGLE_EYE = Badge(
    "eagle-eye",
    _("Eagle Eye"),
    _("Prove a case unaided, with five scenes or more and no wrong codex."),
    _flawless("scenes", "scenes_right", at_least=5),
)
BADGES = (
    Badge("first-collar", _("First Arrest"), _("Solve a case."), lambda book: book.total(GAME).won),
    EAGLE_EYE,
    Badge(
        "tidy-notebook",
        _("Tidy Notebook"),
        _("Prove a case unaided, ruling out five suspects or more, each for a good reason."),
        _flawless("rulings", "rulings_sound", at_least=5),
    ),
    Badge(
        "still-warm",
        # Translators: A badge, for solving a case before the tea goes cold.
        _("Tea Still Warm"),
        _("Prove a case unaided within two minutes."),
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
CHAPTER_PORTRAITS = {
    rank: Portrait(slug, title, format_lazy(_("Finish the {rank} chapter."), rank=rank.label))
    for rank, slug, title in (
        (Rank.ROOKIE, "mole", _("Mole")),
        (Rank.SLEUTH, "llama", _("Llama")),
        (Rank.DETECTIVE, "bat", _("Bat")),
        (Rank.INSPECTOR, "polar-bear", _("Polar bear")),
        (Rank.MASTERMIND, "unicorn", _("Unicorn")),
    )
}


def portraits(book: Casebook) -> Iterator[tuple[Portrait, bool]]:
    """Those for chapters are the starter pack's, and are on offer only if it has that chapter."""
    if starter := playable_museum(STARTER_PACK, None):
        for chapter in Story(STARTER_PACK, starter.museum, book.subjects(GAME)).chapters:
            yield CHAPTER_PORTRAITS[chapter.rank], chapter.is_finished
    yield for_badge("eagle", _("Eagle"), EAGLE_EYE, book)


SECTION = Section(
    game=GAME,
    title=_("Museum"),
    records=case_records,
    template="games/casebook.html",
    trends=[
        # Translators: Seconds per scene.
        Trend(_("Seconds a scene"), _("Lower is quicker."), "search_seconds", per="scenes"),
        Trend(
            _("Codex accuracy"),
            _("The symbols that you named right."),
            "dials_right",
            per="dials",
            is_percentage=True,
        ),
        # Translators: Clues per case.
        Trend(_("Clues a case"), _("In the cases that you solved."), "clues"),
    ],
    badges=BADGES,
    name_of=lambda subject: _("Witness puzzle") if "witnesses:" in subject else "",
    portraits=portraits,
    # Translators: The gallery of thieves who have been caught.
    more_pages=[(_("Rogues"), "games:rogues"), (_("Case notes"), "games:notes")],
    career=CAREER,
)
