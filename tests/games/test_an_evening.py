"""Three games, and all that goes wrong at a party, with buttons and taps alone."""

import random

from firmware_host.history.archive import Archive
from tests.table import Table


class Luck(random.Random):
    """The lowest seat opens, queens are the table card, and the first pull is fatal."""

    def choice(self, options):
        return options[0]

    def randint(self, *_):
        return 1


def test_an_evening():
    table = Table(names=("North", "East", "South", "West"), rng=Luck())
    table.spell(1, "Ann")
    table.spell(2, "Bob")
    table.start("liars-deck", [1, 2])
    table.ok(1)
    table.play(1, "king", "king")
    table.ask_for(1, "Take back", second=2)
    table.play(1, "king", "ace")
    table.play(2, "queen")
    table.ok(3)
    assert "Join the next game" in table.screen(3)
    table.wait(2)
    table.liar(1)
    table.ok(1)
    assert "You win!" in table.screen(2)
    table.wait(5)
    assert "Bob 1 | Ann 0" in table.screen(1)
    table.wait(5)
    assert "Ann | passed off king, ace as 2 queens" in table.screen(2)

    table.ok(1)
    table.spell(3, "Cy")
    table.ok(3)
    table.hold_ok(3)
    table.watch()
    table.ok(2)
    table.play(1, "queen")
    table.ask_for(2, "Misdeal", second=3).ok(1)
    table.ask_for(1, "A card will not read").ok(1)
    table.power_cut(play_on=False)
    assert "Last: Ann plays 1 card." in table.screen(3)
    for seat in (1, 2, 3):
        table.ok(seat)
    table.liar(3)
    table.ask_for(1, "A card will not read", "Ace").ok(1)
    table.ok(1)
    table.ask_for(2, "A player leaves", "Bob", second=3)
    assert "You win!" in table.screen(3)

    table.ok(3)
    table.start("why-you-lying", [1, 3])
    table.play_out(random.Random(1))
    last_winner = table.referee.table().names[table.last("won")["seat"]]

    games = Archive(table.database).summaries()
    assert [(game.game, [player.name for player in game.players]) for game in games] == [
        ("liars-deck", ["Ann", "Bob"]),
        ("liars-deck", ["Ann", "Bob", "Cy"]),
        ("why-you-lying", ["Ann", "Cy"]),
    ]
    standings = {place.name: place.wins for place in table.referee.onlookers().standings}
    wins = {name: won + (name == last_winner) for name, won in {"Ann": 0, "Bob": 1, "Cy": 1}.items()}
    stats = Archive(table.database).stats
    assert {player.name: player.wins for player in stats().players} == standings == wins
    ann = next(player for player in stats("liars-deck").players if player.name == "Ann")
    # The play whose card would not read is not counted.
    assert (ann.claims, ann.bluffs, ann.caught, ann.challenges, ann.right) == (1, 1, 0, 1, 0)
    assert [event["reason"] for event in table.events("refused")] == ["You are not in this game"]
