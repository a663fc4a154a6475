"""One connection to a broker, whose failures are told in a builder's words. Every call may wait."""

import socket
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from firmware_host.broker import Broker, is_a_certificate
from firmware_host.service import how_to_install

if TYPE_CHECKING:
    from paho.mqtt.reasoncodes import ReasonCode

EVENT, STATUS = "liars-table/event", "liars-table/status"
PATIENCE, _KEEP_ALIVE = 10.0, 20  # seconds

_TLS_OR_NOT = (
    "Check the port, and that the address begins with mqtts:// if the port has TLS and mqtt:// if not"
)


class Trouble(Exception):
    def __init__(self, fault: str, fact: str, cause: str, next_step: str) -> None:
        super().__init__(f"{fact}. {cause}. {next_step}.")
        self.fault, self.fact, self.cause, self.next_step = fault, fact, cause, next_step


class Connection:
    def __init__(self, broker: Broker, client_id: str, will: str | None = None) -> None:
        """`will` becomes the status if the connection ends without a goodbye. Raises Trouble, as all do."""
        try:
            from paho.mqtt.client import Client
            from paho.mqtt.enums import CallbackAPIVersion
        except ImportError:
            cause = "The extra mqtt is not installed"
            raise Trouble("no-extra", "cannot be used", cause, how_to_install("mqtt", "paho-mqtt")) from None
        self._client = client = Client(CallbackAPIVersion.VERSION2, client_id, reconnect_on_failure=False)
        self._answers: list[ReasonCode] = []
        client.on_connect = lambda _, __, ___, answer, ____, answers=self._answers: answers.append(answer)
        client.username_pw_set(broker.user, broker.password)
        if will:
            client.will_set(STATUS, will, qos=1, retain=True)
        if broker.tls:
            import ssl

            given = is_a_certificate(broker.ca)
            try:
                if given:
                    client.tls_set_context(ssl.create_default_context(cadata=broker.ca))
                else:
                    client.tls_set(broker.ca)
            except (OSError, TypeError):
                cause = f"{broker.ca} is missing, may not be read, or holds no certificate in PEM form"
                cause = "Its CA's certificate is damaged" if given else cause
                raise Trouble("no-ca", "cannot be trusted", cause, "Check mqtt_ca") from None
        with self._explained():
            client.connect(broker.host, broker.port, _KEEP_ALIVE)
            self._until(client.is_connected)

    def send(self, topic: str, payload: str, retain: bool = False) -> None:
        """Returns once the broker has it."""
        with self._explained():
            self._until(self._client.publish(topic, payload, qos=1, retain=retain).is_published)

    def keep_alive(self) -> None:
        with self._explained():
            self._turn(0)

    def say_goodbye(self) -> None:
        self._client.disconnect()

    def close(self) -> None:
        if line := self._client.socket():
            line.close()

    def _until(self, is_done: Callable[[], bool]) -> None:
        give_up_at = time.monotonic() + PATIENCE
        while not is_done():
            if time.monotonic() > give_up_at:
                raise TimeoutError
            self._turn(0.5)

    def _turn(self, seconds: float) -> None:
        if self._client.loop(seconds):
            raise ConnectionResetError

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # paho raises all sorts at a server that is no broker
            self.close()
            raise self._trouble(error) from None

    def _trouble(self, error: Exception) -> Trouble:
        import ssl

        if self._answers and (answer := self._answers[0]).is_failure:
            cause = f'It says "{answer}"'
            cure = "Check the user and the password. In an address, write a password's % as %25"
            return Trouble("refused", "refuses the table", cause, cure)
        if isinstance(error, ssl.SSLCertVerificationError):
            cause = f"Its certificate fails a check: {error.verify_message.rstrip('.')}"
            cure = "Use the host name in its certificate, check the date, and name a private CA in mqtt_ca"
            return Trouble("untrusted", "cannot be trusted", cause, cure)
        if isinstance(error, socket.gaierror):
            return Trouble("no-host", "is not found", "Its name is unknown here", "Try its IP address")
        if isinstance(error, TimeoutError):
            return Trouble(
                "silent", "does not answer", "It has hung, or is out of reach", "Check its machine"
            )
        if self._answers:
            return Trouble("lost", "has hung up", "It has stopped, or is starting again", "See its log")
        if isinstance(error, OSError) and not isinstance(error, ConnectionResetError | ssl.SSLError):
            cause = f'The system says "{error.strerror}"'
            cure = "Check the address, and that the broker runs and listens on the network"
            return Trouble("absent", "cannot be reached", cause, cure)
        return Trouble("no-mqtt", "hangs up at once", "That port speaks something else", _TLS_OR_NOT)
