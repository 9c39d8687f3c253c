"""A report: some people, on some occasions."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from typing import NamedTuple, TypeVar

from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format

from classroom.lessons.models import Lesson
from classroom.models import Homework, Pupil, SchoolClass
from classroom.names import Name
from classroom.reports.measures import MEASURES, Figure, Measure, Tally, figures, total
from classroom.reports.plays import Play, Player, plays_in

T = TypeVar("T")
MOST_POINTS = 16  # Beyond this, a plot has a point for each week, or else for each month.
CONCERN_POINTS = 20  # Below the rest of the report,
CONCERN_CHANCES = 5  # over at least this many chances.


class Person(NamedTuple):
    player: Player
    name: Name
    url: str = ""

    @property
    def title(self) -> str:
        return " ".join(self.name).strip()


class Occasion(NamedTuple):
    """A lesson, or a piece of homework."""

    series: str
    title: str
    day: date
    url: str
    is_homework: bool = False


class Line(NamedTuple):
    subject: Person | Occasion | None
    tally: Tally
    figures: list[Figure]


@dataclass(frozen=True)
class Report:
    people: Sequence[Person]
    occasions: Sequence[Occasion]  # Oldest first.

    @cached_property
    def plays(self) -> list[Play]:
        players = {person.player for person in self.people}
        series = {occasion.series for occasion in self.occasions}
        return [p for p in plays_in(series) if p.player in players and p.series in series]

    @cached_property
    def played(self) -> list[Occasion]:
        return [each for each in self.occasions if each.series in self._tallies]

    @cached_property
    def overall(self) -> Line:
        return _line(None, [line.tally for line in self.by_occasion])

    @cached_property
    def tested(self) -> list[Measure]:
        return [figure.measure for figure in self.overall.figures if figure.value is not None]

    @cached_property
    def headlines(self) -> list[Figure]:
        """Over many occasions a gap is worth showing. A single one seldom tests everything."""
        is_single = len(self.occasions) == 1
        return [each for each in self.overall.figures if each.value is not None or not is_single]

    @cached_property
    def by_person(self) -> list[Line]:
        return [_line(person, self._history(person.player)) for person in self.people]

    @cached_property
    def by_occasion(self) -> list[Line]:
        return [_line(each, [total(self._tallies[each.series].values())]) for each in self.played]

    @cached_property
    def plots(self) -> list[tuple[Measure, list[tuple[str, int | None]]]]:
        """Only of measures that have been tested more than once."""
        steps = [
            (each.day, line.tally) for each, line in zip(self.played, self.by_occasion, strict=True)
        ]
        weeks = _totals((day - timedelta(day.weekday()), tally) for day, tally in steps)
        if len(weeks) > MOST_POINTS:
            labels = list(_totals((date_format(day, "M Y"), tally) for day, tally in steps).items())
        else:
            shown = weeks.items() if len(steps) > MOST_POINTS else steps
            labels = [(date_format(day, "j M"), tally) for day, tally in shown]
        plots = [(m, [(label, m.of(tally)) for label, tally in labels]) for m in MEASURES]
        return [plot for plot in plots if sum(value is not None for _, value in plot[1]) > 1]

    @cached_property
    def concerns(self) -> list[tuple[Figure, list[Line]]]:
        """For each measure, anyone who is well behind the rest."""

        def is_behind(own: Figure, usual: Figure) -> bool:
            gap = (usual.value or 0) - (own.value or 0)
            return own.chances >= CONCERN_CHANCES and gap >= CONCERN_POINTS

        found = [
            (usual, [line for line in self.by_person if is_behind(line.figures[index], usual)])
            for index, usual in enumerate(self.overall.figures)
        ]
        return [(usual, lines) for usual, lines in found if lines]

    @cached_property
    def games(self) -> list[tuple[Person, Occasion, Play]]:
        people = {person.player: person for person in self.people}
        occasions = {occasion.series: occasion for occasion in self.occasions}
        return [(people[play.player], occasions[play.series], play) for play in self.plays]

    @cached_property
    def _tallies(self) -> Mapping[str, Mapping[Player, Tally]]:
        by_series = defaultdict(list)
        for play in self.plays:
            by_series[play.series].append(play)
        return {
            series: _totals((play.player, play.tally) for play in plays)
            for series, plays in by_series.items()
        }

    def _history(self, player: Player) -> list[Tally]:
        found = (self._tallies.get(each.series, {}).get(player) for each in self.occasions)
        return [tally for tally in found if tally]


def class_report(
    school_class: SchoolClass,
    *,
    pupil: Pupil | None = None,
    since: date | None = None,
    until: date | None = None,
) -> Report:
    lessons = school_class.lessons.filter(is_rehearsal=False).order_by("pk")
    occasions = [*map(_lesson, lessons), *map(_homework, school_class.homework.all())]
    within = [o for o in occasions if (since or date.min) <= o.day <= (until or date.max)]
    people = _people([pupil] if pupil else school_class.register())
    return Report(people, sorted(within, key=lambda occasion: occasion.day))


def homework_report(homework: Homework) -> Report:
    return Report(_people(homework.school_class.register()), [_homework(homework)])


def lesson_report(lesson: Lesson) -> Report:
    """A quick lesson knows its players by device, and by the names that they were given."""
    if lesson.school_class:
        return Report(_people(lesson.school_class.register()), [_lesson(lesson)])
    sharing = defaultdict(list)
    for device, name in lesson.participants.exclude(device="").values_list("device", "name"):
        sharing[device].append(name)
    people = [Person(device, Name(" & ".join(names))) for device, names in sharing.items()]
    return Report(sorted(people, key=lambda person: person.name), [_lesson(lesson)])


def _line(subject: Person | Occasion | None, history: Sequence[Tally]) -> Line:
    return Line(subject, total(history), figures(history))


def _totals(tallies: Iterable[tuple[T, Tally]]) -> dict[T, Tally]:
    groups = defaultdict(list)
    for key, tally in tallies:
        groups[key].append(tally)
    return {key: total(group) for key, group in groups.items()}


def _people(pupils: Iterable[Pupil]) -> list[Person]:
    return [
        Person(
            pupil.pk,
            Name(pupil.given_name, pupil.family_name),
            reverse("classroom:pupil_report", args=[pupil.school_class_id, pupil.pk]),
        )
        for pupil in pupils
    ]


def _lesson(lesson: Lesson) -> Occasion:
    day = timezone.localdate(lesson.started_at or lesson.created_at)
    url = reverse("classroom:lesson_report", args=[lesson.pk])
    return Occasion(lesson.series, lesson.title, day, url)


def _homework(homework: Homework) -> Occasion:
    url = reverse("classroom:homework_report", args=[homework.school_class_id, homework.pk])
    day = timezone.localdate(homework.due_at)
    return Occasion(homework.series, homework.title, day, url, is_homework=True)
