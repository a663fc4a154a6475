"""Liar's Deck at the table: deal, play, verdict, pull."""

from engine import liars_deck
from firmware_host.games.liars_deck import claims, screens, spectacle, steps, story
from firmware_host.games.liars_deck.pictures import CARDS
from firmware_host.referee.game import Pile, TableGame

GAME = TableGame(
    engine=liars_deck.GAME,
    title="Liar's Deck",
    piles={
        card: Pile(f"{card.title()}s" if count else card.title(), count, CARDS[card])
        for card, count in {**liars_deck.DECK, "devil": 0}.items()
    },
    decks=("Liar's Deck", "Liar's Deck 2", "Devil"),
    cards_in_play=lambda sight: sight.deck,
    card_names={"q": "queen", "k": "king", "a": "ace", "j": "joker", "jack": "joker", "ghost": "joker"},
    variants=[
        *({"after_survival": value} for value in story.AFTER_SURVIVAL),
        {"devil": True},
        {"devil": False},
    ],
    describe=story.describe,
    shortage=steps.shortage,
    chance=steps.chance,
    pause_after=steps.pause_after,
    ask=steps.ask,
    challenge=steps.challenge,
    undo=steps.undo,
    show_again=steps.show_again,
    corrections=(liars_deck.Show,),
    view=screens.view,
    scene=screens.scene,
    verdict_view=screens.last_verdict,
    tell=story.tell,
    spectacle=spectacle.spectacle,
    open_cards=spectacle.open_cards,
    claims=claims.claims,
)
