"""The card register: which id is which card."""

import msgspec

from firmware_host.model.entries import CardChange, Tag
from firmware_host.storage.database import Database

KEY = "cards"


class Register:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._counts: object = None

    def tags(self) -> dict[str, Tag]:
        """By id, in the order of their enrolment."""
        self._counts = self._database.write_counts()
        return {card[0]: Tag.named(*card) for card in self._cards()}

    def may_have_changed(self) -> bool:
        """Whether another process has written since `tags` was last called."""
        return self._database.write_counts() != self._counts

    def change(self, change: CardChange) -> None:
        with self._database.transaction():
            gone = {tag.uid for tag in (*change.forget, *change.enrol)}
            new = {tag.uid: [tag.uid, tag.deck, tag.full_name] for tag in change.enrol}
            cards = [*(card for card in self._cards() if card[0] not in gone), *new.values()]
            self._database.put(KEY, msgspec.json.encode(cards))

    def _cards(self) -> list[list[str]]:
        return msgspec.json.decode(self._database.get(KEY) or b"[]", type=list[list[str]])
