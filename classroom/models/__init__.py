from classroom.lessons.models import Lesson, LessonTable, Participant
from classroom.models.classes import Pupil, SchoolClass, Teacher
from classroom.models.homework import Homework

__all__ = ["Homework", "Lesson", "LessonTable", "Participant", "Pupil", "SchoolClass", "Teacher"]
