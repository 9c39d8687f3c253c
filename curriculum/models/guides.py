from functools import cached_property

from django.db import models

from classroom.models import Homework, Lesson
from curriculum.units.content import Step, Unit, UnitLesson
from packs.releases import load_release


class Guide(models.Model):
    """Which of a unit's lessons a lesson follows, and how far it has got."""

    lesson = models.OneToOneField(Lesson, models.CASCADE, primary_key=True, related_name="guide")
    unit = models.CharField(max_length=50)  # The pack's slug.
    release = models.CharField(max_length=64)
    slug = models.CharField(max_length=50)
    museum = models.CharField(max_length=64)  # The release that its questions are about.
    step_number = models.PositiveSmallIntegerField(default=1)
    step_since = models.DateTimeField(auto_now_add=True)
    example_number = models.PositiveSmallIntegerField(default=0)
    shows_why = models.BooleanField(default=False)
    homework = models.ForeignKey(Homework, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return f"{self.unit}/{self.slug}"

    @property
    def content(self) -> Unit:
        unit: Unit = load_release(self.release).translated
        return unit

    @cached_property
    def script(self) -> UnitLesson:
        return next(lesson for lesson in self.content.lessons if lesson.slug == self.slug)

    @property
    def step(self) -> Step:
        return self.script.steps[self.step_number - 1]

    @property
    def is_at_the_end(self) -> bool:
        return self.step_number == len(self.script.steps)
