"""Why You Lying! at the table: draw, bid, challenge, reveal, pay."""

from engine.why_you_lying import game
from engine.why_you_lying.animals import ANIMALS, COPIES
from firmware_host.games.why_you_lying import claims, screens, spectacle, steps, story
from firmware_host.games.why_you_lying.pictures import ANIMAL
from firmware_host.games.words import plural
from firmware_host.referee.game import Pile, TableGame

GAME = TableGame(
    engine=game.GAME,
    title="Why You Lying!",
    piles={animal: Pile(plural(animal).title(), COPIES, ANIMAL[animal]) for animal in ANIMALS},
    decks=("red", "blue", "green", "yellow", "purple", "orange"),
    card_names={"mascot worker": "mascot"},
    own_decks=True,
    cards_in_play=lambda _: ANIMALS,
    variants=[
        {"bidding": bidding, "easy": easy} for easy in (False, True) for bidding in ("tracked", "spoken")
    ],
    describe=story.describe,
    shortage=steps.shortage,
    chance=steps.chance,
    pause_after=steps.pause_after,
    ask=steps.ask,
    challenge=steps.challenge,
    typed_bid=steps.typed_bid,
    undo=steps.undo,
    view=screens.view,
    scene=screens.scene,
    verdict_view=screens.working,
    verdict_events=(game.Verdict, game.Paid),
    tell=story.tell,
    spectacle=spectacle.spectacle,
    open_cards=spectacle.open_cards,
    claims=claims.claims,
)
