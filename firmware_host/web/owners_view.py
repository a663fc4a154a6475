"""What the owner's page is sent."""

import re
from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from firmware_host.daemon.daemon import Daemon
from firmware_host.model.finding import Finding
from firmware_host.model.setup import Offer
from firmware_host.web.invitations import Invitation
from firmware_host.web.menu_view import MenuView, SettingView, settings_view
from firmware_host.web.owner_wifi import WifiView
from firmware_host.web.seats import ListedSeat

_SENTENCE_BREAK = re.compile(r"(?<=\.) ")


class FiguresView(Struct, frozen=True, kw_only=True):
    """The numbers for each kind of card, such as the animals' legs."""

    setting: str
    ranges: Mapping[str, tuple[int, int]]  # by figure, the least and the most
    now: Mapping[str, Mapping[str, int]]  # by card, and then by figure
    usual: Mapping[str, Mapping[str, int]]


class HouseRulesView(Struct, frozen=True, kw_only=True):
    name: str
    title: str
    settings: Sequence[SettingView]
    figures: FiguresView | None


class PreferencesView(Struct, frozen=True, kw_only=True):
    mute: bool
    family: bool
    turn_timer: int


class VoiceView(Struct, frozen=True):
    voice: str | None
    speaker: str | None
    findings: Sequence[Finding]


class BrokerView(Struct, frozen=True, kw_only=True):
    address: str = ""  # none if it is off
    tls: bool = False
    user: str = ""
    has_a_password: bool = False
    has_a_ca: bool = False
    replaces_the_configs: bool
    findings: Sequence[Finding]


class Outcome(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Of something that the owner asked for."""

    ok: bool
    news: str = ""
    warnings: Sequence[str] = ()
    key: str = ""  # if a new one was made
    invitation: Invitation | None = None  # to the page which that key opens


class RestoreOutlook(Struct, frozen=True, kw_only=True):
    """What a backup would change besides the cards, the games and the rules, by whose identity is kept."""

    is_new: bool  # the table is
    usually: Sequence[str]
    with_the_backups: Sequence[str]


class OwnersView(Struct, frozen=True, kw_only=True):
    run: str  # it changes whenever the table starts again
    restore: Outcome | None  # if this run began with one
    unsaved: bool
    in_play: bool
    parts: Sequence[Finding]
    checks: Mapping[str, str]  # with their titles
    is_being_checked: bool
    has_been_checked: bool
    voice: VoiceView
    broker: BrokerView
    decks: Sequence[str]
    largest_card_list: int  # in bytes
    menu: MenuView | None
    seen: str
    seats: Sequence[ListedSeat]
    has_sockets: bool  # so that no seat is to be found
    seat_counts: Sequence[int]  # that the table could have
    language: str
    languages: Mapping[str, str]
    challenge_wait: float
    games: Sequence[HouseRulesView]
    preferences: PreferencesView
    invitation: Invitation
    wifi: WifiView | None  # if it is the table's to set


def house_rules(offer: Offer) -> HouseRulesView:
    game, cards, figures = offer.game, offer.game.cards, None
    if cards.figures:
        figures = FiguresView(
            setting=cards.figures.setting,
            ranges={name: (allowed[0], allowed[-1]) for name, allowed in cards.figures.ranges.items()},
            now=cards.figures_under(offer.rules),
            usual=cards.figures_under(game.rules_of({})),
        )
    settings = settings_view(offer, game.settings)
    return HouseRulesView(name=game.name, title=game.title, settings=settings, figures=figures)


def broker_view(daemon: Daemon, findings: Sequence[Finding]) -> BrokerView:
    broker, configured = daemon.config.broker, daemon.as_configured.broker
    view = BrokerView(replaces_the_configs=configured not in (None, broker), findings=findings)
    if broker is None:
        return view
    login = {"user": broker.user or "", "has_a_password": bool(broker.password), "has_a_ca": bool(broker.ca)}
    return replace(view, address=broker.place, tls=broker.tls, **login)


def saved(daemon: Daemon) -> Outcome:
    """Of choices that are now in force."""
    if trouble := daemon.persistence.save_the_unsaved():
        return Outcome(ok=True, news="In use.", warnings=[f"It is not saved yet, since {trouble.cause}."])
    return Outcome(ok=True, news="Saved.")


def without_commands(words: str) -> str:
    """For a message that the command line shares, in which a command has a sentence to itself."""
    return " ".join(sentence for sentence in _SENTENCE_BREAK.split(words) if "`" not in sentence)
