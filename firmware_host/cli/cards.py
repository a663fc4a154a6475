"""liars-table cards"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from firmware_host import Fault
from firmware_host.cli.readers import Command, reader_options, refuse_a_pn532s_baud
from firmware_host.cli.terminal import complain, installed_config, known_game, say, state_option
from firmware_host.text import read_text
from hardware.readers import KindName

if TYPE_CHECKING:
    from firmware_host.card_box import StoredBox
    from firmware_host.referee.menu.errand import Errand
    from firmware_host.referee.menu.pages import Page, Screen


@click.group()
def cards() -> None:
    """Tell the table which tag is which card."""


_game_option = click.option(
    "--game", metavar="GAME", callback=known_game, help="The deck's game, where its name does not tell."
)


def _pad_options(command: Command) -> Command:
    command = reader_options(required=False)(command)
    command = click.option("--seat", type=int, metavar="N", help="Whose pad.  [default: the first]")(command)
    command = click.option(
        "--config", metavar="FILE", default=installed_config, help="Use a pad of this table."
    )(command)
    return state_option(command)


@contextmanager
def _open_box(state: Path) -> Iterator["StoredBox"]:
    from engine.shapes import Malformed
    from firmware_host.card_box import StoredBox
    from firmware_host.storage.backups import back_up_if_possible
    from firmware_host.storage.database import folder_of, open_state

    with open_state(state) as database:
        box = StoredBox(database)
        try:
            yield box
        except Malformed as error:
            raise Fault(str(error)) from None
        finally:
            if box.changed:
                back_up_if_possible(folder_of(database), "enrolment")


@cards.command("import")
@click.argument("file")
@state_option
def import_cards(file: str, state: Path) -> None:
    """Enrol the cards in a CSV with the columns uid, deck and card: all of them, or none."""
    from firmware_host.card_list import read_card_list
    from firmware_host.games.words import so_many
    from firmware_host.referee.entries import CardChange

    text = read_text(file, "card list", most_mib=2)
    with _open_box(state) as box, box.locked():
        found = read_card_list(file, text, box.enrolled)
        box.store(CardChange(enrol=tuple(found.new.values())))
    for warning in found.warnings:
        complain(f"warning: {warning}")
    say(
        f"Enrolled {so_many(len(found.new), 'card')}"
        + (f"; {found.known} known already." if found.known else ".")
    )


@cards.command("export")
@state_option
def export_cards(state: Path) -> None:
    """Print the enrolled cards as CSV."""
    from firmware_host.card_list import write_card_list

    with _open_box(state) as box:
        click.echo(write_card_list(box.enrolled.values()).encode(), nl=False)


@cards.command("list")
@click.argument("deck", required=False)
@state_option
def list_cards(deck: str | None, state: Path) -> None:
    """Show each deck and what it lacks, or the ids of one DECK."""
    with _open_box(state) as box:
        for each in box.decks() if deck is None else box.named(deck):
            say(box.summary(each))
            for card in each.piles if deck else ():
                for tag in (tag for tag in box.cards(each) if tag.card == card):
                    say(f"  {card:8} {tag.uid}")
        if not box.enrolled:
            say("No card is enrolled. Begin with: liars-table cards enrol")


@cards.command()
@click.argument("uids", metavar="[ID]...", nargs=-1)
@click.option("--deck", metavar="DECK", help="Forget all of this deck.")
@state_option
def forget(uids: tuple[str, ...], deck: str | None, state: Path) -> None:
    """Forget cards by their ids, or a deck. They are printed as CSV, which `cards import` takes back."""
    from firmware_host.card_list import read_uid, write_card_list
    from firmware_host.games.words import so_many
    from firmware_host.referee.entries import CardChange

    if bool(uids) == (deck is not None):
        raise click.UsageError("give either the ids of the cards, or --deck.")
    with _open_box(state) as box, box.locked():
        tags = [tag for each in box.named(deck) for tag in box.cards(each)] if deck is not None else []
        for uid in dict.fromkeys(map(read_uid, uids)):
            if uid not in box.enrolled:
                raise Fault(f"no card has the id {uid}. See `cards list DECK`. Nothing was forgotten.")
            tags.append(box.enrolled[uid])
        box.store(CardChange(forget=tuple(tags)))
        click.echo(write_card_list(tags).encode(), nl=False)
    complain(f"Forgot {so_many(len(tags), 'card')}.")


@cards.command()
@click.argument("deck", required=False)
@_game_option
@_pad_options
def enrol(deck: str | None, game: str | None, **pad: Any) -> None:
    """Enrol a DECK by tapping it, pile by pile. It goes on from where it was stopped.

    DECK is liars-deck, liars-deck-2 or a colour, or any name with --game. Without it you are asked.
    """
    from firmware_host.referee.menu import enrol as pages

    def begin(errand: "Errand", box: "StoredBox") -> "Screen":
        if deck is None:
            return pages.which_deck(errand)
        chosen = box.only(deck, game, with_empty=True)
        say(f"Sort {chosen.name} into piles, one for each kind of card, and keep them away from the pad.")
        return partial(pages.enrol, errand, chosen)

    last = _at_a_pad(begin, **pad)
    if last.progress and last.progress[0] < last.progress[1]:
        say("Stopped at {} of {}. Run this again to go on.".format(*last.progress))


@cards.command()
@_pad_options
def identify(**pad: Any) -> None:
    """Say what each tapped card is."""
    from firmware_host.referee.menu import identify as pages

    _at_a_pad(lambda errand, _: partial(pages.identify, errand), **pad)


@cards.command()
@click.argument("deck")
@_game_option
@_pad_options
def check(deck: str, game: str | None, **pad: Any) -> None:
    """Tap through a DECK, and be told which cards are missing."""
    from firmware_host.referee.menu import check as pages

    _at_a_pad(lambda errand, box: partial(pages.check, errand, box.only(deck, game)), **pad)


@cards.command()
@click.argument("deck")
@_game_option
@_pad_options
def replace(deck: str, game: str | None, **pad: Any) -> None:
    """Give a card of a DECK a new tag, in place of a dead one."""
    from firmware_host.referee.menu import check as pages

    _at_a_pad(lambda errand, box: partial(pages.which_card, errand, box.only(deck, game)), **pad)


def _at_a_pad(
    begin: Callable[["Errand", "StoredBox"], "Screen"],
    state: Path,
    config: str | None,
    seat: int | None,
    reader: KindName | None,
    port: str | None,
    baud: int | None,
) -> "Page":
    from firmware_host.cli.desk import PAD, run_pages
    from firmware_host.config import load_config
    from firmware_host.referee.entries import CardChange
    from firmware_host.referee.menu.errand import Errand
    from firmware_host.referee.menu.pages import CLOSE, Step
    from firmware_host.storage.fittings import Fittings
    from hardware.readers.kinds import Plug

    if bool(reader) != bool(port) or not (reader or config):
        raise click.UsageError("name a reader with --reader and --port, or a table with --config.")
    refuse_a_pn532s_baud(reader, baud)
    table = load_config(config) if config and not reader else None
    with _open_box(state) as box:
        box.refuse_during_a_game()
        plugs = table.with_found(table.plugs, Fittings(box.database).readers()) if table else {}
        plug = Plug(reader, port, baud) if reader and port else plugs.get(seat or min(plugs, default=1))
        if plug is None:
            who = f"seat {seat} has no reader on a port" if seat else "no seat has a reader on a port"
            raise Fault(f"{who}. Run `liars-table setup`, or use --reader and --port.")

        def store(step: Step) -> None:
            with box.locked():
                box.refuse_during_a_game()
                if isinstance(step.deed, CardChange):
                    box.store(step.deed)

        return run_pages(
            begin(Errand(box, CLOSE), box), box, lambda readers: readers.wire({PAD: plug}), store
        )
