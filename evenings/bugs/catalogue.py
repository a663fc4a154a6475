"""Every bug that the checker must catch, and where it goes."""

import math
from functools import partial

from msgspec.structs import replace

from evenings.bugs import in_the_rules as rules
from evenings.bugs import in_the_table as table
from evenings.bugs import on_the_page as page
from evenings.bugs import without_tags as untagged
from evenings.bugs.planting import Bug
from firmware_host.model.cues import Sound, Strike

_DECK = "engine.liars_deck:GAME.apply"
_ANIMALS = "engine.why_you_lying.game:GAME.apply"
_DICE = "engine.liars_dice:GAME.apply"
_HANDLE = "firmware_host.referee:Referee.handle"
_ONLOOKERS = "firmware_host.referee:Referee.onlookers"
_DEALING = "firmware_host.referee.play.dealt_cards"
_STORE = "firmware_host.daemon.persistence:Persistence.store"

#: The evenings found this in the product. Its seed still fails when the bug is put back.
FOUND = (
    Bug(
        "a button that has chattered stays ignored while its player keeps trying it",
        "stuck",
        "firmware_host.referee.input.gestures:_TRIES_APART",
        math.inf,
        seed=304,
    ),
)

PLANTED = (
    Bug("a joker is a lie", "verdict", _DECK, rules.a_joker_is_a_lie),
    Bug(
        'mascots stay wild after "Why you lying?"',
        "verdict",
        _ANIMALS,
        rules.mascots_stay_wild,
        game="why-you-lying",
    ),
    Bug(
        "a bid of exactly the dice that show is a lie",
        "verdict",
        _DICE,
        rules.an_exact_bid_is_a_lie,
        game="liars-dice",
    ),
    Bug(
        "Spot on holds with one die too many",
        "verdict",
        _DICE,
        rules.spot_on_holds_with_one_die_too_many,
        seed=2,
        game="liars-dice",
    ),
    Bug(
        "a card too many is dropped in silence",
        "verdict",
        "firmware_host.referee.play.answers:Answer.count",
        table.a_card_too_many_is_dropped,
        seed=6,
    ),
    Bug(
        "a neighbour's colour counts",
        "verdict",
        "firmware_host.referee.play.answers:Answer.objection",
        table.any_colour_counts,
        game="why-you-lying",
    ),
    Bug("a look that began before NEXT still counts", "verdict", _HANDLE, table.no_look_is_too_old, seed=22),
    Bug(
        "a 125 kHz frame's sum is not checked",
        "read",
        "hardware.readers.em4100_frames:Frames._is_sound",
        lambda is_sound, frames, frame: True,
        seed=106,
    ),
    Bug(
        "the drum roll does not wait for its looks",
        "verdict",
        "firmware_host.referee.play.phases:LOOKS",
        1,
        seed=2,
        game="why-you-lying",
    ),
    Bug(
        "the verdict is given though the readers died in the drum roll",
        "verdict",
        "firmware_host.referee.play.answers:Answer.needs_ok",
        False,
        game="why-you-lying",
    ),
    Bug(
        "a card that lay on the pad before a spoken play was called counts",
        "verdict",
        "firmware_host.referee.input.resting_cards:RestingCards.among",
        lambda among, *arguments: among(*arguments) & set(),
        seed=6,
        game="liars-deck",
    ),
    Bug(
        "the first true card of a spoken play brings the verdict",
        "verdict",
        "firmware_host.games.liars_deck.steps:is_true",
        lambda is_true, *_: False,
        game="liars-deck",
    ),
    Bug(
        "a card that only brushed the pad is beyond doubt",
        "verdict",
        "firmware_host.referee.input.steadiness:Steadiness.is_steady",
        lambda is_steady, *_: True,
        seed=13,
    ),
    Bug(
        "a pad that was not clear at the call raises no doubt",
        "verdict",
        "firmware_host.referee.input.resting_cards:RestingCards.follow",
        table.every_pad_was_clear,
        seed=12,
    ),
    Bug(
        "the wrong seat opens after a death",
        "turn",
        _DECK,
        rules.the_seat_before_the_dead_opens,
        game="liars-deck",
    ),
    Bug(
        "the Devil's challenger pulls twice",
        "punishment",
        _DECK,
        rules.the_devils_challenger_pulls_twice,
        game="liars-deck",
    ),
    Bug(
        "after the Devil only the caller pulls",
        "punishment",
        _DECK,
        rules.only_the_devils_challenger_pulls,
        game="liars-deck",
    ),
    Bug(
        "the loser of the last round wins Why You Lying!",
        "punishment",
        _ANIMALS,
        rules.the_last_loser_wins,
        game="why-you-lying",
    ),
    Bug(
        "the screens show the dead as still in the game",
        "punishment",
        "engine.liars_deck:GAME.sight",
        rules.the_dead_are_shown_alive,
    ),
    Bug(
        "the buzzer clicks for a fatal pull", "punishment", _HANDLE, partial(table.a_fatal_pull_clicks, Sound)
    ),
    Bug(
        "the hammer clicks for a fatal pull",
        "punishment",
        _HANDLE,
        partial(table.a_fatal_pull_clicks, Strike),
        seed=3,
    ),
    Bug("a hint names a face-down card", "secret", _HANDLE, table.a_hint_names_the_card),
    Bug("a joker sounds unlike the other cards", "secret", _HANDLE, table.a_joker_ticks),
    Bug(
        "the onlookers' page knows a pull's outcome before the hammer falls",
        "secret",
        _ONLOOKERS,
        page.it_knows_who_dies,
    ),
    Bug(
        "the onlookers' page shows everyone's dice",
        "secret",
        _ONLOOKERS,
        page.it_shows_the_dice,
        game="liars-dice",
    ),
    Bug("the onlookers' moves name face-down cards", "secret", _ONLOOKERS, page.its_moves_name_the_cards),
    Bug("the onlookers' page shows the bullets", "secret", _ONLOOKERS, page.it_shows_the_bullets),
    Bug(
        "dice stay on the screen after OK is let go",
        "secret",
        "firmware_host.referee.input.gestures:Gestures.is_held",
        lambda is_held, *_: True,
        game="liars-dice",
    ),
    Bug(
        "a move that could not be stored is announced",
        "lost",
        _STORE,
        table.a_failed_store_is_ignored,
        seed=3,
    ),
    Bug(
        "a store is no transaction, so a power cut can leave half of it",
        "lost",
        _STORE,
        table.entries_are_stored_singly,
        seed=20,
    ),
    Bug(
        "a reader that comes back is never used again",
        "stuck",
        _HANDLE,
        table.a_reader_never_comes_back,
        seed=3,
    ),
    Bug(
        "a phone is sent a neighbour's hand",
        "secret",
        "firmware_host.referee:Referee.phone",
        untagged.a_phone_is_sent_a_neighbours_hand,
        game="liars-deck",
        cards="dealt",
    ),
    Bug(
        "a screen tells of a mascot in its seat's hand",
        "secret",
        _HANDLE,
        untagged.a_screen_tells_of_a_mascot,
        game="why-you-lying",
        cards="dealt",
    ),
    Bug(
        "the onlookers' page shows the dealt hands",
        "secret",
        _ONLOOKERS,
        page.it_shows_the_hands,
        cards="dealt",
    ),
    Bug(
        "a phone that takes a seat gets its hand",
        "secret",
        "firmware_host.referee.seating:holds_a_secret",
        lambda holds_a_secret, *_: False,
        seed=8,
        cards="dealt",
    ),
    Bug(
        "each hand is dealt from a whole deck",
        "deal",
        f"{_DEALING}:deal",
        untagged.each_hand_is_from_a_whole_deck,
        game="liars-deck",
        cards="dealt",
    ),
    Bug(
        "a play that is not from the hand is taken",
        "deal",
        f"{_DEALING}:played",
        lambda played, cards, hand, ask: played(cards, cards, ask),
        game="liars-deck",
        cards="dealt",
    ),
    Bug(
        "cards that were played stay on the phone",
        "deal",
        "firmware_host.model.match:Match._hands_after",
        lambda hands_after, match, move: match.hands,
        game="liars-deck",
        cards="dealt",
    ),
    Bug(
        "other cards are revealed than were dealt",
        "deal",
        f"{_DEALING}:turned_up",
        lambda turned_up, match, rng: turned_up(replace(match, hands={}), rng),
        game="why-you-lying",
        cards="dealt",
    ),
    Bug(
        "the hands are dealt again after a take-back",
        "deal",
        "firmware_host.model.match:Match.noting",
        untagged.a_take_back_forgets_the_hands,
        cards="dealt",
    ),
    Bug(
        "the hands are dealt again after a power cut",
        "deal",
        _HANDLE,
        untagged.a_start_forgets_the_hands,
        cards="dealt",
    ),
    Bug(
        "the third card that is named is dropped",
        "verdict",
        "firmware_host.referee.play.named_cards:NamedCards.take",
        untagged.the_third_card_is_dropped,
        game="liars-deck",
        cards="plain",
    ),
    Bug(
        "named cards are judged with no drum roll",
        "verdict",
        "firmware_host.referee.play.phases:DRUM_ROLL",
        0,
        cards="plain",
    ),
    Bug(
        "a seat whose phone has died is given to no other",
        "stuck",
        "firmware_host.referee.menu.seat_requests:SeatRequests.add",
        lambda add, *_: None,
        seed=11,
        cards="dealt",
    ),
)
