"""The animals' wings, legs and cards on the owner's page, which is all that `host` has for a config."""

import json
from contextlib import closing

from playwright.sync_api import expect

from benchmarks.box import box_of
from tests.command import liars_table
from tests.web.hosting import Hosted
from tests.web.phones import on_a_phone


def test_the_owner_sets_the_animals_and_the_decks_and_the_next_game_follow(browser, stack, tmp_path):
    table = stack.enter_context(closing(Hosted(tmp_path, seats=2, tags=box_of("why-you-lying", 1))))
    wrong = {"do": "arrange", "rules": {"why-you-lying": {"animals": {"fish": {"cards": 0}}}}}
    assert (
        "animals.fish.cards must be a whole number from 1 to 20" in table.owner("/orders", wrong)[1]["reason"]
    )

    owner = stack.enter_context(on_a_phone(browser, table.keys["owner_address"], 320)).page
    owner.get_by_label("Fish: cards").fill("6")
    owner.get_by_label("Spider: legs").fill("0")
    owner.click('#house-rules button:text-is("Easy")')
    owner.click("#arrangement .go")
    expect(owner.locator("#decks")).to_contain_text("lacks 1 fish")
    owner.reload()
    expect(owner.get_by_label("Spider: legs")).to_have_value("0")

    table.daemon.send("start why-you-lying", "end")
    header = liars_table("export", 1, "--state", table.state).stdout.splitlines()[0]
    assert json.loads(header)["rules"]["animals"] == {"fish": {"cards": 6}, "spider": {"legs": 0}}
    owner.click("#as-configured")
    expect(owner.get_by_label("Fish: cards")).to_have_value("5")
    expect(owner.locator("#decks")).to_contain_text("whole")
