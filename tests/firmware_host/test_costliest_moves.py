from engine import liars_deck as deck
from engine import liars_dice as dice
from engine.game import Challenge
from engine.record import new_header
from engine.why_you_lying import game as animals
from engine.why_you_lying.bids import Bid
from firmware_host.games import GAMES
from firmware_host.history.steps import costliest_moves, steps
from firmware_host.model.match import Match
from firmware_host.storage.journal import StoredGame


def marks(name, *moves, seats=(1, 2), **rules):
    """What is said of each marked move, under the story's line for it."""
    game, names = GAMES[name], {"1": "Ann", "2": "Bob", "3": "Cy"}
    header = new_header(game.engine, seats, game.engine.rules(**rules), {"names": names})
    match = Match.begin(game, header)
    for move in moves:
        match, _ = match.after(move)
    shown = steps(stored := StoredGame(header, match.trail, ()), False)
    marked = costliest_moves(stored)
    return {move.whose.partition("'")[0]: (shown[move.step].moves[0], move.advice) for move in marked}


def at_dice(anns, bobs, *moves):
    return marks("liars-dice", dice.Start(1), dice.Roll((anns, bobs)), *moves)


def test_only_the_worst_of_a_players_mistakes_is_marked():
    rash = dice.Bid(1, 4, 2), dice.Bid(2, 7, 6)
    assert at_dice((1, 1, 2, 4, 5), (6, 6, 6, 6, 2), *rash)["Ann"][0] == "Ann bids 4 twos."
    found = at_dice((1, 1, 2, 4, 5), (6, 6, 6, 6, 2), *rash, dice.Bid(1, 10, 3))
    assert found["Ann"] == ("Ann bids 10 threes.", "The shark would have called LIAR.")


def test_a_move_is_judged_by_what_its_player_knew_and_not_by_how_it_turned_out():
    moves = dice.Bid(1, 7, 6), Challenge(2)
    assert "Bob" not in at_dice((6, 6, 6, 6, 6), (6, 6, 1, 2, 3), dice.Bid(1, 8, 6), Challenge(2))
    lucky, unlucky = (at_dice((6, 6, 1, 2, 3), bobs, *moves)["Ann"] for bobs in [(6,) * 5, (1,) * 5])
    assert lucky == unlucky
    assert lucky[1].startswith("The shark would have bid ")


def test_a_call_out_of_turn_against_ones_own_hand_is_marked():
    hands = (animals.Reveal(seat, ("fish",) * 5) for seat in (1, 2, 3))
    moves = animals.Start(1), Bid(1, 4, "fish"), Challenge(3)
    found = marks("why-you-lying", *moves, *hands, seats=(1, 2, 3), easy=True)
    assert found["Cy"][1] == "The shark would not have called out of turn."
    assert not marks("why-you-lying", *moves, seats=(1, 2, 3), easy=True)


def at_cards(*moves):
    return marks(
        "liars-deck",
        deck.Start(1, (6, 6)),
        deck.TableCard("queen"),
        *moves,
        after_survival="redeal-loser-opens",
    )


def test_a_play_is_judged_once_enough_of_the_hand_has_been_played():
    rash = deck.Play(1, ("queen", "queen")), deck.Play(2, ("ace",))
    rest = deck.Play(1, ("king", "king", "king")), deck.Challenge(2)
    assert at_cards(*rash, *rest)["Ann"] == ("Ann plays 3 cards.", "The shark would have called LIAR.")
    assert not at_cards(*rash, deck.Challenge(1))
    assert not at_cards(deck.Play(1, ("unknown", "queen")), rash[1], *rest)
