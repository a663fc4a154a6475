"""What a restore does not take from the backup as it is: the identity, and the phones' seats and names."""

from contextlib import suppress

from msgspec.structs import replace

from engine.shapes import Malformed
from firmware_host.model.entries import Seated
from firmware_host.model.words import folded
from firmware_host.storage.database import Database
from firmware_host.storage.identity import Identity
from firmware_host.storage.journal import Journal
from firmware_host.storage.new_key import new_key
from firmware_host.storage.settings import Keys, Settings


def carry_over(present: Database, backup: Database, identity: Identity, config_changes: bool) -> None:
    """Puts them into `backup`. A phone loses a seat at which somebody else is playing the backup's game."""
    now, then = Settings(present), Settings(backup)
    here, there, playing = now.preferences(), then.preferences(), _seats_in_play(backup)
    phones = {
        seat: phone
        for seat, phone in now.phones().items()
        if seat not in playing or (seat not in there.house and here.names.get(seat) == there.names.get(seat))
    }
    own = {seat: name for seat, name in here.names.items() if seat in phones}
    taken = set(map(folded, own.values()))
    others = {s: name for s, name in there.names.items() if s not in phones and folded(name) not in taken}
    house = {seat: player for seat, player in there.house.items() if seat not in phones}
    seated = replace(there, names=others | own, house=house, plays_next=tuple({*there.plays_next, *phones}))
    # Switching the phones off would shut the owner's page too.
    keys = now.keys()
    was_open = here.phones or (keys is not None and config_changes)
    then.save_preferences(replace(seated, phones=was_open or there.phones))
    choices, needed = then.owners_choices(), min(now.owners_choices().seats, max(phones, default=0))
    then.save_owners_choices(replace(choices, seats=max(choices.seats, needed)))
    for seat, phone in phones.items():
        then.save_phone(Seated(seat, phone))
    identity.save(then)
    if join := identity.players_key:
        then.save_keys(replace(keys, join=join) if keys else Keys(join, new_key("owner")))


def _seats_in_play(database: Database) -> set[int]:
    journal = Journal(database)
    with suppress(Malformed):  # the table will close that game
        if number := journal.in_play():
            return set(journal.game(number).header.seats)
    return set()
