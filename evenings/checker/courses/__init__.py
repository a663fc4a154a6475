"""The course of each game, written again from its rules: whose turn it is, who is punished, and who wins.

It is worked out from the moves alone, and never from what the table made of them.
"""

from evenings.checker.courses.course import Course
from evenings.checker.courses.liars_deck import LiarsDeck
from evenings.checker.courses.liars_dice import LiarsDice
from evenings.checker.courses.why_you_lying import WhyYouLying
from evenings.checker.ledger import Told

__all__ = ["COURSES", "Course", "LiarsDeck", "course_of"]

COURSES: dict[str, type[Course]] = {
    "liars-deck": LiarsDeck,
    "liars-dice": LiarsDice,
    "why-you-lying": WhyYouLying,
}


def course_of(header: Told, entries: list[Told]) -> Course:
    course = COURSES[header["game"]](header)
    for entry in entries:
        if "move" in entry:
            course.after(entry["move"])
    return course
