"""Liar's Dice at the table: it rolls, the players peek and bid, and the loser drinks."""

from engine import liars_dice
from firmware_host.games.liars_dice import screens, steps, story
from firmware_host.referee.game import TableGame

GAME = TableGame(
    engine=liars_dice.GAME,
    title="Liar's Dice",
    variants=[{"wild_ones": wild, "spot_on": spot} for spot in (False, True) for wild in (False, True)],
    describe=story.describe,
    chance=steps.chance,
    ask=steps.ask,
    challenge=steps.challenge,
    typed_bid=steps.typed_bid,
    keys_for=steps.keys_for,
    view=screens.view,
    peek=screens.peek,
    own_faces=lambda sight: story.faces(sight.own_dice),
    scene=screens.scene,
    verdict_view=screens.showdown,
    verdict_events=(liars_dice.Verdict, liars_dice.SpotOnJudged),
    tell=story.tell,
    coach=story.coach,
    spectacle=story.spectacle,
    open_cards=story.open_cards,
    claims=story.claims,
)
