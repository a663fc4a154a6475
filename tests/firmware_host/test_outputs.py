"""No output holds up the table."""

import threading

from firmware_host.outputs import output
from firmware_host.outputs.output import Listener, OnAThread
from tests.command import PATIENCE
from tests.table import liars_deck


def a_round(table):
    table.play(1, "king")
    table.liar(2)
    return table.last("verdict")["lie"]


def test_one_that_fails_is_logged_once_without_its_message_and_the_others_go_on(caplog):
    def fail(tell):
        raise ValueError("the king of spades")

    table = liars_deck(2)
    table.loop.outputs.strict = False
    table.loop.outputs.insert(0, Listener(fail))
    assert a_round(table)
    (line,) = caplog.messages
    assert ("Listener failed" in line, "ValueError" in line, "king" in line) == (True, True, False)


def test_one_that_hangs_gets_every_event_in_order_when_it_comes_back():
    free, caught_up, slow, prompt = threading.Event(), threading.Event(), [], []
    table = liars_deck(2)
    table.loop.outputs.append(Listener(prompt.append))
    table.loop.outputs.append(OnAThread(Listener(lambda t: free.wait() and slow.append(t)), caught_up.set))
    assert (a_round(table), slow) == (True, [])
    caught_up.clear()
    free.set()
    assert caught_up.wait(PATIENCE)
    assert slow == prompt != []


def test_one_that_hangs_for_good_does_not_fill_the_memory(caplog, monkeypatch):
    monkeypatch.setattr(output, "_MOST_BEHIND", 1)
    table = liars_deck(2)
    table.loop.outputs.append(OnAThread(Listener(lambda _: threading.Event().wait())))
    assert a_round(table)
    assert sum("has stalled" in line for line in caplog.messages) == 1
