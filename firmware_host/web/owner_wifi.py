"""The Wi-Fi section of the owner's page. A password that comes here is never sent back."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from msgspec import Struct
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from firmware_host import Fault
from firmware_host.model.wifi import OWN_HOST, Network, WifiState
from firmware_host.outputs.qr import qr_rows
from firmware_host.platforms.host import host_name
from firmware_host.web.admission import Admission
from firmware_host.web.answers import Refuse, answer, body_of
from firmware_host.web.invitations import Invitation, WifiCode, wifi_code
from firmware_host.web.keys import address_with
from firmware_host.web.table_thread import TableThread

if TYPE_CHECKING:
    from firmware_host.wifi.table_wifi import Wifi


class ListedNetwork(Struct, frozen=True):
    name: str
    nearby: bool
    known: bool
    may_forget: bool  # one that the system knew is not the table's to forget


class WifiView(Struct, frozen=True, kw_only=True):
    state: WifiState
    name: str
    busy: bool
    trouble: str
    notes: Sequence[str]
    networks: Sequence[ListedNetwork]
    stays_on_own: bool
    country: str
    card: Invitation  # to a seat on its own Wi-Fi, wherever the table is now
    # The owner's page, after a move.
    on_its_own: str
    by_name: str


class WifiOrdered(Struct, frozen=True):
    """It is carried out a moment later, once this answer has had time to arrive."""

    own: WifiCode | None = None  # if it has a new password


class _Order(Struct, frozen=True, tag_field="do", forbid_unknown_fields=True):
    pass


class _Join(_Order, frozen=True, tag="join"):
    name: str
    password: str = ""

    def __repr__(self) -> str:
        return "_Join(...)"


class _UseOwn(_Order, frozen=True, tag="own"):
    pass


class _Forget(_Order, frozen=True, tag="forget"):
    name: str


class _SetCountry(_Order, frozen=True, tag="country"):
    country: str


class _NewPassword(_Order, frozen=True, tag="new-password"):
    pass


class _Scan(_Order, frozen=True, tag="scan"):
    pass


_Orders = _Join | _UseOwn | _Forget | _SetCountry | _NewPassword | _Scan


class OwnersWifi:
    def __init__(self, wifi: "Wifi", thread: TableThread, admission: Admission) -> None:
        self._wifi, self._thread, self._admission = wifi, thread, admission

    def view(self) -> WifiView:
        """On any thread."""
        wifi, keys = self._wifi, self._admission.keys
        busy, status, choices = wifi.is_busy, wifi.status, wifi.choices  # busy first: it is cleared last
        given = [each.name for each in choices.known]
        known = {*given, *status.known}
        names = dict.fromkeys((*status.nearby, *sorted(known)))
        seat = address_with(keys, "join", OWN_HOST)
        return WifiView(
            state=status.state,
            name=status.name,
            busy=busy,
            trouble=status.trouble,
            notes=list(wifi.notes),
            networks=[
                ListedNetwork(name, name in status.nearby, name in known, name in given)
                for name in names
                if name not in ("", choices.own.name)
            ],
            stays_on_own=choices.stays_on_own,
            country=choices.country,
            card=Invitation(seat, qr_rows(seat), wifi=wifi_code(choices.own)),
            on_its_own=address_with(keys, "owner", OWN_HOST),
            by_name=address_with(keys, "owner", f"{host_name()}.local"),
        )

    async def countries(self, _: Request) -> Response:
        from firmware_host.wifi.names import countries

        return answer(await run_in_threadpool(countries))

    async def order(self, request: Request) -> Response:
        order: _Orders = await body_of(request, _Orders)
        own = await self._thread.run(partial(self._obey, order))
        return answer(WifiOrdered(wifi_code(own) if own else None))

    def _obey(self, order: _Orders) -> Network | None:
        try:
            match order:
                case _Join(name, password):
                    self._wifi.join(name, password)
                case _UseOwn():
                    self._wifi.use_own()
                case _Forget(name):
                    self._wifi.forget(name)
                case _SetCountry(country):
                    self._wifi.set_country(country)
                case _NewPassword():
                    return self._wifi.new_password()
                case _Scan():
                    self._wifi.scan()
        except Fault as fault:
            raise Refuse(409, str(fault)[:1].upper() + str(fault)[1:]) from None
        return None
