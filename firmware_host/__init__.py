"""The daemon that joins the rules to the parts. Internal to Liar's Table."""


class Fault(Exception):
    """Input or storage is at fault. The message gives the fact, the likely cause and the next step."""
