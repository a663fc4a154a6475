"""liars-table cards"""

import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from queue import SimpleQueue
from typing import Any

import click

from engine.shapes import Malformed
from firmware_host import Fault, service
from firmware_host.cards.card_list import card_list_text, read_card_list, write_card_list
from firmware_host.cards.sample import sample_cards
from firmware_host.cards.stored_decks import StoredDecks, summary
from firmware_host.cards.written_ids import read_uid
from firmware_host.cli.readers import WITH_NO_READER, Command, named_plug, reader_options
from firmware_host.cli.terminal import (
    complain,
    installed_config,
    known_game,
    optional_config_option,
    say,
    state_option,
    warn,
)
from firmware_host.config import Config, load_config
from firmware_host.model.decks import Deck
from firmware_host.model.entries import CardChange
from firmware_host.model.id_forms import as_enrolled
from firmware_host.model.inputs import Input
from firmware_host.model.menu import Page
from firmware_host.model.words import so_many
from firmware_host.storage.backups import back_up_if_possible
from firmware_host.storage.folder import open_state
from firmware_host.storage.settings import Settings
from hardware.readers import KindName
from hardware.readers.kinds import KINDS, Plug


@click.group()
def cards() -> None:
    """Tell the table which tag is which card."""


_game_option = click.option(
    "--game", metavar="GAME", callback=known_game, help="The deck's game, where its name does not tell."
)


def _pad_options(command: Command) -> Command:
    command = reader_options(required=False)(command)
    command = click.option("--seat", type=int, metavar="N", help="Whose pad.  [default: the first]")(command)
    command = optional_config_option(help="Use a pad of this table.")(command)
    return state_option(command)


def _table_of(state: Path, config: str | None) -> Config | None:
    """The installed config says nothing of the decks in another state folder."""
    return (
        load_config(config) if config and (config != installed_config() or state == service.STATE) else None
    )


@contextmanager
def _open_decks(state: Path, table: Config | None = None) -> Iterator[StoredDecks]:
    with open_state(state) as database:
        stored = StoredDecks(database, table)
        try:
            yield stored
        except Malformed as error:
            raise Fault(str(error)) from None
        finally:
            if stored.changed:
                back_up_if_possible(database.folder)


@cards.command("import")
@click.argument("file")
@click.option("--typed", is_flag=True, help="The ids are as the table's keyboard reader types them.")
@state_option
def import_cards(file: str, typed: bool, state: Path) -> None:
    """Enrol the cards in a CSV with the columns uid, deck and card: all of them, or none."""
    text = card_list_text(file, most_mib=2)
    with _open_decks(state) as stored, stored.locked():
        found = read_card_list(file, text, stored.decks.enrolled, typed)
        stored.change(CardChange(enrol=tuple(found.new.values())))
    for warning in found.warnings:
        warn(warning)
    say(
        f"Enrolled {so_many(len(found.new), 'card')}"
        + (f"; {found.known} known already." if found.known else ".")
    )


@cards.command()
@click.option("--config", metavar="FILE", help="Suit them to this table's emulated readers and rules.")
@state_option
def sample(config: str | None, state: Path) -> None:
    """Enrol made-up decks for every game, to try the table with no reader. They are printed as CSV."""
    table = load_config(config) if config else None
    readers = [KINDS[seat.reader] for seat in table.seat if seat.reader] if table else []
    with _open_decks(state, table) as stored, stored.locked():
        tags = sample_cards(readers, stored.decks.table_rules)
        if stored.decks.enrolled.keys() - {tag.uid for tag in tags}:
            raise Fault(
                f"{state} has other cards, which made-up ones would only confuse. Name another --state."
            )
        stored.change(CardChange(enrol=tuple(tags)))
    click.echo(write_card_list(tags).encode(), nl=False)
    complain(
        f"Enrolled {len(tags)} made-up cards. In `run --console`, lay one on a pad with: tap 1 {tags[0].uid}"
    )


@cards.command("export")
@state_option
def export_cards(state: Path) -> None:
    """Print the enrolled cards as CSV."""
    with _open_decks(state) as stored:
        click.echo(write_card_list(stored.decks.enrolled.values()).encode(), nl=False)


@cards.command("list")
@click.argument("deck", required=False)
@optional_config_option(help="Its rules say what a deck holds.")
@state_option
def list_cards(deck: str | None, config: str | None, state: Path) -> None:
    """Show each deck and what it lacks, or the ids of one DECK."""
    with _open_decks(state, _table_of(state, config)) as stored:
        for each in stored.decks.listed() if deck is None else stored.named(deck):
            say(summary(stored.decks, each))
            for card in each.piles if deck else ():
                for tag in (tag for tag in stored.decks.cards(each) if tag.card == card):
                    say(f"  {card:8} {tag.uid}")
        if not stored.decks.enrolled:
            say("No card is enrolled. Begin with: liars-table cards enrol")


@cards.command()
@click.argument("uids", metavar="[ID]...", nargs=-1)
@click.option("--deck", metavar="DECK", help="Forget all of this deck.")
@state_option
def forget(uids: tuple[str, ...], deck: str | None, state: Path) -> None:
    """Forget cards by their ids, or a deck. They are printed as CSV, which `cards import` takes back."""
    if bool(uids) == (deck is not None):
        raise click.UsageError("give either the ids of the cards, or --deck.")
    with _open_decks(state) as stored, stored.locked():
        tags = (
            [tag for each in stored.named(deck) for tag in stored.decks.cards(each)]
            if deck is not None
            else []
        )
        for uid in dict.fromkeys(as_enrolled(read_uid(each), stored.decks.enrolled) for each in uids):
            if uid not in stored.decks.enrolled:
                raise Fault(f"no card has the id {uid}. See `cards list DECK`. Nothing was forgotten.")
            tags.append(stored.decks.enrolled[uid])
        stored.change(CardChange(forget=tuple(tags)))
        click.echo(write_card_list(tags).encode(), nl=False)
    complain(f"Forgot {so_many(len(tags), 'card')}.")


@cards.command()
@click.argument("deck", required=False)
@_game_option
@_pad_options
def enrol(deck: str | None, game: str | None, **pad: Any) -> None:
    """Enrol a DECK by tapping it, with Enter after each pile. It goes on from where it was stopped.

    DECK is liars-deck, liars-deck-2 or a colour, or any name with --game. Without it you are asked.
    """

    def chosen(stored: StoredDecks) -> Deck | None:
        found = None if deck is None else stored.only(deck, game, with_empty=True)
        if found:
            say(f"Sort {found.name} into piles, one for each kind of card, and keep them away from the pad.")
        return found

    last = _at_a_pad("enrol", chosen, **pad)
    if last.progress and last.progress[0] < last.progress[1]:
        say("Stopped at {} of {}. Run this again to go on.".format(*last.progress))


@cards.command()
@_pad_options
def identify(**pad: Any) -> None:
    """Say what each tapped card is."""
    _at_a_pad("identify", lambda _: None, **pad)


@cards.command()
@click.argument("deck")
@_game_option
@_pad_options
def check(deck: str, game: str | None, **pad: Any) -> None:
    """Tap a DECK pile by pile, to find cards that are missing or enrolled as another."""
    _at_a_pad("check", lambda stored: stored.only(deck, game), **pad)


@cards.command()
@click.argument("deck")
@_game_option
@_pad_options
def replace(deck: str, game: str | None, **pad: Any) -> None:
    """Give a card of a DECK a new tag, in place of a dead one."""
    _at_a_pad("replace", lambda stored: stored.only(deck, game), **pad)


@contextmanager
def _in_a_socket(table: Config | None, seat: int | None) -> Iterator[Plug | None]:
    """The reader of that seat of a real kit, or else of the first that is plugged in."""
    from firmware_host.board.wires import wires_of_the_pi

    seats = [each for each in table.readers_in_sockets if seat in (None, each)] if table else []
    if not (table and table.board == "pi" and seats):
        yield None
        return
    with closing(wires_of_the_pi(table)) as wires:
        assert wires.kit
        found = wires.kit.line.first_plugged_in(seats)
        if not found and (seat or not table.plugs):
            raise Fault(
                f"nothing is plugged into {f'socket {seat}' if seat else 'any socket'}. Plug a seat in."
            )
        yield wires.plugs[found] if found else None


def _at_a_pad(
    entry: str,
    deck: Callable[[StoredDecks], Deck | None],
    state: Path,
    config: str | None,
    seat: int | None,
    reader: KindName | None,
    port: str | None,
    baud: int | None,
) -> Page:
    from firmware_host.board.auto import load_settled_config
    from firmware_host.board.readers import Readers
    from firmware_host.cli.terminal_menu import PAD, run_menu
    from firmware_host.referee import StandaloneMenu

    if bool(reader) != bool(port) or not (reader or config):
        raise click.UsageError("name a reader with --reader and --port, or a table with --config.")
    named = named_plug(reader, port, baud) if reader and port else None
    table = load_settled_config(config) if config and not reader else _table_of(state, config)
    with _open_decks(state, table) as stored, _in_a_socket(None if named else table, seat) as in_a_socket:
        stored.refuse_during_a_game()
        plugs = table.with_found(table.plugs, Settings(stored.database).readers()) if table else {}
        plug = named or in_a_socket or plugs.get(seat or min(plugs, default=1))
        if plug is None:
            who = f"seat {seat} has no reader on a port" if seat else "no seat has a reader on a port"
            sample = WITH_NO_READER if table and table.board == "simulated" else ""
            raise Fault(
                f"{who}. Plug one in and run `liars-table setup`, or use --reader and --port.{sample}"
            )
        menu, inbox = StandaloneMenu(stored.decks, entry, deck(stored)), SimpleQueue[Input]()
        with closing(Readers(inbox.put, time.monotonic, lambda: {PAD: plug})) as readers:
            readers.wire()
            return run_menu(menu, stored, readers, inbox)
