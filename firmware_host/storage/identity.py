"""What makes a table itself, apart from its cards, games and rules. A restore keeps it, or takes it whole."""

from collections.abc import Mapping
from typing import Literal

from msgspec import DecodeError, Struct
from msgspec.structs import asdict, replace

from firmware_host import Fault
from firmware_host.config import BrokerChoice, VoiceChoice
from firmware_host.config.portable import PortableConfig
from firmware_host.model.wifi import MOST_NETWORKS, WifiChoices
from firmware_host.storage.backups import carried_by
from firmware_host.storage.copy import Copy
from firmware_host.storage.database import Database
from firmware_host.storage.journal import Journal
from firmware_host.storage.register import Register
from firmware_host.storage.settings import Carried, Settings
from hardware.readers.kinds import Plug

#: Whose identity the table has after a restore. With None, a new table takes the backup's.
Whose = Literal["backup", "table"] | None


class Identity(Struct, frozen=True):
    """Each part is empty if the table has none."""

    players_key: str
    wifi: WifiChoices | None
    servo: Mapping[str, int]
    plywood: Mapping[str, int]
    readers: Mapping[int, Plug]
    voice: VoiceChoice | None
    broker: BrokerChoice | None
    config: PortableConfig | None

    @classmethod
    def of(cls, settings: Settings, carried: Carried) -> "Identity":
        choices = settings.owners_choices()
        return cls(
            carried.players_key,
            settings.wifi(),
            settings.saved_pulses(),
            settings.plywood_pulses(),
            settings.readers(),
            choices.voice,
            choices.broker,
            carried.config,
        )

    def save(self, settings: Settings) -> None:
        """All but the key and the config, which are not rows of their own."""
        settings.save_pulses(self.servo)
        settings.save_plywood_pulses(self.plywood)
        settings.save_readers(self.readers)
        settings.save_wifi(self.wifi)
        settings.save_owners_choices(replace(settings.owners_choices(), voice=self.voice, broker=self.broker))


class Outlook(Struct, frozen=True):
    """The identities that a restore can leave a table with."""

    now: Identity
    is_new: bool
    backups: Identity  # without what this table has revoked

    @classmethod
    def of(cls, present: Database, sent: Copy, config: PortableConfig | None) -> "Outlook":
        """`config` is the table's own, if it was written by hand."""
        settings = Settings(present)
        now = Identity.of(settings, Carried(keys.join if (keys := settings.keys()) else "", config))
        try:
            then = Identity.of(Settings(Database([sent])), carried_by(sent))
        except DecodeError:
            raise Fault("the backup has a setting that this release cannot read. Upgrade first.") from None
        if then.players_key and settings.has_revoked(then.players_key):
            then = replace(then, players_key="")
        if then.wifi and settings.has_revoked(then.wifi.own.password):
            then = replace(then, wifi=now.wifi and replace(then.wifi, own=now.wifi.own))
        is_used = present.head.restored or Journal(present).games_begun() or Register(present).tags()
        return cls(now, not is_used, then)

    def after(self, whose: Whose) -> Identity:
        now, then = self.now, self.backups
        if whose == "table" or not (whose or self.is_new):
            return now
        # What was set on a new card is newer than the backup. Nobody set its key, password or plywood row.
        worse, better = (now, then) if whose else (then, now)
        merged = replace(worse, **{name: part for name, part in asdict(better).items() if part})
        wifi = merged.wifi
        if now.wifi and then.wifi and worse.wifi and better.wifi:
            known = {each.name: each for each in (*worse.wifi.known, *better.wifi.known)}
            wifi = replace(
                now.wifi,
                own=then.wifi.own,
                country=now.wifi.country or then.wifi.country,  # the law where it stands
                known=tuple(known.values())[-MOST_NETWORKS:],
                # It must not leave the network by which its owner has reached it.
                stays_on_own=now.wifi.stays_on_own or (then.wifi.stays_on_own and now.wifi.was_on_own),
            )
        return replace(
            merged,
            players_key=then.players_key or now.players_key,
            wifi=wifi,
            plywood=then.plywood or now.plywood,
            config=then.config or now.config,  # which is installed only in place of the image's
        )
