"""The mansion for a room full of tables: matches to set, and how each table is getting on."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise
from msgspec.structs import replace

from accounts.measures import Measure
from accounts.models import User
from mansion import planning
from mansion.engine.deduction import first_contradiction
from mansion.engine.state import STEPS, Mode, Phase, evidence_of
from mansion.engine.view import MysteryView, View
from mansion.planning import Request
from mansion.wording import TEAM_NAMES
from packs.releases import MAX_LOADED, load_release
from packs.selectors import playable_releases
from tabletop.core.engine import Malformed
from tabletop.core.messages import Message, Text, message, title_from
from tabletop.core.table import GameSpec
from tabletop.supervision.activities import Activity, Gauge, Needs, Progress, Supervisor

CHILDRENS_DECK = "prank"
REHEARSAL_PACE = 6
SLIPS_IN_A_ROW = 3
FEWEST_GUESSES = 3  # To judge a match by.
SOUND_GUESSES = 0.75
PHASES = {
    Phase.SETTING: gettext_lazy("Setting a mystery"),
    Phase.GUESSING: gettext_lazy("Guessing"),
    Phase.FINISHED: gettext_lazy("Finished"),
}


class Format(NamedTuple):
    title: StrOrPromise
    blurb: StrOrPromise
    minutes: int
    request: Request


# One round each, and both teams solve at once, so that nobody sits waiting.
FORMATS = {
    "beginner": Format(
        # Translators: Each match's title follows a deck's name and a colon.
        gettext_lazy("a first duel"),
        gettext_lazy("A small board. Two teams each set a mystery, and solve the other’s."),
        5,
        Request(rounds=1, simultaneous=True, beginner=True),
    ),
    "duel": Format(
        gettext_lazy("team against team"),
        gettext_lazy("The full board. Two teams each set a mystery, and solve the other’s."),
        10,
        Request(rounds=1, simultaneous=True),
    ),
    "together": Format(
        gettext_lazy("a mystery to crack"),
        gettext_lazy("The whole table solves one mystery that the computer has set."),
        10,
        Request(rounds=1, opponent="solo"),
    ),
    "bot": Format(
        # Translators: Sergeant Sprocket is a bot.
        gettext_lazy("beat the sergeant"),
        gettext_lazy("The whole table takes on a clockwork detective."),
        10,
        Request(rounds=1, simultaneous=True, opponent="sleuth"),
    ),
}


def activities(user: User | None) -> Iterator[Activity]:
    releases = playable_releases(planning.GAME, user)
    for pack in sorted(releases, key=lambda pack: pack.slug != CHILDRENS_DECK):
        yield from _activities_on(
            releases[pack], pack.slug, pack.title, pack.shown_title, get_language()
        )


@lru_cache(maxsize=MAX_LOADED)
def _activities_on(
    release: str, slug: str, title: str, shown_title: str, language: str
) -> list[Activity]:
    deck = title_from(load_release(release).content, title)
    return [
        Activity(
            game=planning.GAME,
            slug=f"{slug}/{name}",
            title=_title(deck, match),
            group=shown_title,
            blurb=str(match.blurb),
            minutes=match.minutes,
            alone=match.request.opponent is not None,
        )
        for name, match in FORMATS.items()
    ]


def plan(slug: str, user: User | None, needs: Needs) -> GameSpec:
    deck, _slash, name = slug.rpartition("/")
    if (match := FORMATS.get(name)) is None:
        raise Malformed(_("There is no match “%(slug)s”.") % {"slug": slug})
    request = replace(match.request, deck=deck or CHILDRENS_DECK)
    if needs.level:
        request = replace(request, beginner=needs.level < 0)
    if needs.rehearsal:
        request = replace(request, opponent="sleuth", challenger="sleuth", pace=REHEARSAL_PACE)
    [spec] = planning.plan_any_deck(request, user).specs  # A teacher chose it.
    return replace(spec, title=_title(spec.title, match))


def _title(deck: Text, match: Format) -> Message:
    # Translators: Such as "The Mansion: a first duel".
    return message(gettext_lazy("%(deck)s: %(match)s"), deck=deck, match=match.title)


def progress(view: View, elapsed: float) -> Progress:
    mysteries = [mystery for mystery in view.mysteries if mystery.round == view.round]
    is_slipping = any(_is_slipping(mystery) for mystery in mysteries if mystery.is_open)
    resting = (m for m in view.members if m.team not in view.teams_at_work)
    return Progress(
        phase=str(PHASES[view.phase]),
        gauges=[Gauge(_label(view, mystery), len(mystery.rows), STEPS) for mystery in mysteries],
        ends_at=view.ends_at,
        can_hint=view.phase is Phase.GUESSING,
        trouble=_("Their guesses ignore earlier answers") if is_slipping else "",
        waiting=() if view.mode is Mode.SHARED else tuple(member.seat for member in resting),
    )


def _label(view: View, mystery: MysteryView) -> str:
    if view.mode is Mode.SOLO:
        return _("Guesses")
    # Translators: A number of guesses follows. The team is "Red team" or "Blue team", with no
    # article.
    words = _("%(team)s: solved in") if mystery.is_solved else _("%(team)s: guesses")
    return words % {"team": TEAM_NAMES[mystery.solver]}


def _is_slipping(mystery: MysteryView) -> bool:
    """Early on, a guess that cannot be right may still be a good test. Later it seldom is."""
    evidence = evidence_of(mystery.rows)
    latest = range(len(evidence))[-SLIPS_IN_A_ROW:]
    return len(evidence) > STEPS // 2 and all(
        first_contradiction(evidence[:step], evidence[step][0]) is not None for step in latest
    )


def is_sound(metrics: Mapping[str, float]) -> bool | None:
    if (guesses := metrics.get("guesses", 0)) < FEWEST_GUESSES:
        return None
    return metrics.get("guesses_sound", 0) >= SOUND_GUESSES * guesses


SUPERVISOR = Supervisor(activities, plan, progress, is_sound=is_sound)
MEASURES = (
    Measure(
        "sound_guesses",
        gettext_lazy("Guesses that fit the clues"),
        gettext_lazy("Mansion guesses that fitted every earlier answer."),
        "guesses_sound",
        "guesses",
    ),
    Measure(
        "guess_quality",
        gettext_lazy("How much guesses find out"),
        gettext_lazy("How much a guess found out, against the best possible."),
        "guess_quality",
        "guesses",
    ),
)
