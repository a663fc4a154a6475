"""The Wi-Fi of an installed table: a known network if there is one, and otherwise its own."""
