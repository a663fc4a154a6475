"""What the table says of its stored data as it starts. It is stored in English."""

from engine.phrases import _

REPAIRED = _("Some saved data was damaged. It is repaired, and nothing is lost.")
WENT_BACK = _("The saved data was damaged. The table has gone back to its last backup.")
PARTLY_LOST = _("Both copies of the saved data were damaged. Some games may be lost.")
STARTED_EMPTY = _("The saved data was damaged, and there is no backup. Enrol the cards again.")
NOT_RESUMED = _("The game in play could not be resumed, so it is closed, with no winner.")

ALL = (REPAIRED, WENT_BACK, PARTLY_LOST, STARTED_EMPTY, NOT_RESUMED)
