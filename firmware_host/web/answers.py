"""JSON in and out, and refusals that give their reason."""

from collections.abc import Mapping
from typing import Any, TypeVar

import msgspec
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from engine.phrases import reason
from firmware_host.languages import Language, language
from firmware_host.web.translation import language_of

Body = TypeVar("Body")


class Refuse(Exception):
    def __init__(self, status: int, reason: str, headers: Mapping[str, str] | None = None) -> None:
        super().__init__(reason)
        self.status, self.headers = status, headers


def answer(
    body: object, status: int = 200, headers: Mapping[str, str] | None = None, spoken: Language | None = None
) -> Response:
    """In English, unless another language is given."""
    spoken = spoken or language()
    headers = {**(headers or {}), "content-language": spoken.code}
    return Response(spoken.json(body), status, headers, media_type="application/json")


async def refused(request: Request, refusal: Exception) -> Response:
    assert isinstance(refusal, Refuse)
    return answer({"reason": reason(refusal)}, refusal.status, refusal.headers, language_of(request))


async def body_of(request: Request, shape: type[Body] | Any) -> Body:
    try:
        body: Body = msgspec.json.decode(await request.body(), type=shape)
    except (ValueError, RecursionError, msgspec.DecodeError, ClientDisconnect) as error:
        raise Refuse(400, f"The request's JSON is not as the table needs it: {error}") from None
    return body
