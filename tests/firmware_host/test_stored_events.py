"""History goes by the events that were stored, whatever today's rules make of the moves."""

import pytest

from firmware_host import Fault
from firmware_host.history.archive import Archive
from firmware_host.history.steps import steps
from firmware_host.history.story import story
from tests.table import liars_deck


def anns_lie(old=b"", new=b""):
    """She is caught and shot, and then the journal is changed."""
    table = liars_deck(2, bullets=[1, 6])
    table.play(1, "ace")
    table.liar(2)
    table.ok(1)
    table.rewrite_the_journal(lambda _, row: row.replace(old, new))
    return table


def told(table):
    return [event["words"] for event in story(Archive(table.database), 1, family=False)["events"]]


def test_a_verdict_that_todays_rules_would_not_give_stands():
    table = anns_lie(b'"lie":true', b'"lie":false')
    _, bob = Archive(table.database).summary(1).players
    assert "Ann played an ace: the truth." in told(table)
    assert (bob.challenges, bob.right) == (1, 0)
    assert steps(table.journal.game(1), family=False)[-1].moves[0] == "Ann plays 1 card."


@pytest.mark.parametrize(
    ("old", "new"),
    [(b'"pull","seat":1', b'"pull","seat":2'), (b'"do":"pull"', b'"do":"spin"'), (b"[1,6]", b"[1,8]")],
    ids=["illegal", "unknown", "out of range"],
)
def test_a_move_that_todays_rules_refuse_changes_no_story_and_no_figure(old, new):
    table, untouched = anns_lie(old, new), anns_lie()
    assert table.journal.game(1).moved != untouched.journal.game(1).moved
    assert told(table) == told(untouched)
    assert Archive(table.database).summary(1).players == Archive(untouched.database).summary(1).players


def test_an_event_that_cannot_be_read_is_reported():
    table = anns_lie(b'"dead":true', b'"dead":"very"')
    assert Archive(table.database).summaries() == []
    with pytest.raises(Fault, match=r"game 1 cannot be told .*dead.* A backup may have it whole"):
        told(table)
