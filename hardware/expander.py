"""The MCP23017, whose 16 pins drive the LEDs of a table with five or six seats."""

from hardware.i2c import I2cBus
from hardware.layout import EXPANDER_ADDRESS

# As the chip powers up, each register of port A is followed by its twin of port B.
_IODIRA = 0x00
_OLATA = 0x14


class Expander:
    name = "the LED expander"
    advice = "Check the MCP23017's power, SDA and SCL, that RESET is high, and that A0 to A2 are low."

    def __init__(self, bus: I2cBus) -> None:
        self._bus = bus
        self._high = 0

    def set_pin(self, pin: int, high: bool) -> None:
        self._high = self._high & ~(1 << pin) | high << pin

    def set_up(self) -> None:
        self.send_some()
        self._write(_IODIRA, 0)

    def send_some(self, again: bool = False) -> None:
        self._write(_OLATA, self._high)

    def check(self) -> None:
        """A chip that was reset still answers, so it is simply told everything again."""
        self.set_up()

    def switch_off(self) -> None:
        self._write(_OLATA, 0)

    def _write(self, register: int, ports: int) -> None:
        self._bus.write_i2c_block_data(EXPANDER_ADDRESS, register, [ports & 0xFF, ports >> 8])
