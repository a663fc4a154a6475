"""Carries the barkeeper's voice and the sounds to the pages that have switched them on."""

from starlette.routing import Route

from firmware_host.web.feed import Feed


class Sound:
    def __init__(self) -> None:
        self.feed = Feed()

    def route(self) -> Route:
        return Route("/api/sound", self.feed.follow)

    def begin(self, wav: bytes) -> None:
        if self.feed.is_followed:
            self.feed.publish({"wav": wav})
            self.feed.publish({})  # or a page that comes later would play it
