"""The units that a teacher can teach, and how far a class has got."""

from collections.abc import Sequence
from typing import NamedTuple

from django.urls import reverse

from accounts.models import User
from classroom.lessons.selectors import lessons_of
from classroom.models import Lesson, SchoolClass
from curriculum.models import Guide
from curriculum.units.content import GAME, Unit, UnitLesson
from packs.models import Pack
from packs.releases import load_release
from packs.selectors import playable_releases


class Entry(NamedTuple):
    """One lesson of a published unit."""

    pack: Pack
    release: str
    number: int
    script: UnitLesson

    @property
    def key(self) -> str:
        return f"{self.pack.slug}/{self.script.slug}"

    @property
    def url(self) -> str:
        return reverse("units:lesson", args=[self.pack.slug, self.script.slug])


class Row(NamedTuple):
    entry: Entry
    last: Lesson | None  # The latest that is open, or was taught.


class Progress(NamedTuple):
    pack: Pack
    rows: Sequence[Row]

    @property
    def current(self) -> Row | None:
        """The lesson that is open, or else the one after the latest taught."""
        taught = [row for row in self.rows if row.last]
        if unfinished := [row for row in taught if row.last and not row.last.ended_at]:
            return unfinished[-1]
        return next(iter(self.rows[taught[-1].entry.number if taught else 0 :]), None)


def units_for(teacher: User) -> dict[Pack, list[Entry]]:
    found = {}
    for pack, release in playable_releases(GAME, teacher).items():
        unit: Unit = load_release(release).translated
        found[pack] = [Entry(pack, release, *each) for each in enumerate(unit.lessons, 1)]
    return found


def entry_for(teacher: User, key: str) -> Entry | None:
    entries = (entry for unit in units_for(teacher).values() for entry in unit)
    return next((entry for entry in entries if entry.key == key), None)


def progress_of(teacher: User, school_class: SchoolClass | None) -> list[Progress]:
    """Through each unit. Without a class, it is that of the teacher's quick lessons."""
    lessons = lessons_of(teacher, school_class).filter(is_rehearsal=False)
    guides = Guide.objects.filter(lesson__in=lessons).select_related("lesson")
    last = {
        str(guide): guide.lesson
        for guide in guides.order_by("lesson__created_at")
        if _counts(guide)
    }
    return [
        Progress(pack, [Row(entry, last.get(entry.key)) for entry in entries])
        for pack, entries in units_for(teacher).items()
    ]


def count_lessons_taught(school_class: SchoolClass) -> int:
    """From a unit or not."""
    unstarted = Guide.objects.filter(lesson__school_class=school_class, lesson__started_at=None)
    on_paper = sum(guide.is_at_the_end for guide in unstarted)
    return school_class.lessons.exclude(started_at=None).count() + on_paper


def _counts(guide: Guide) -> bool:
    """A lesson that was only looked through was not taught. One on paper starts no games."""
    return bool(guide.lesson.started_at or not guide.lesson.ended_at or guide.is_at_the_end)
