"""Headers that every response of a server carries."""

from collections.abc import Mapping

from starlette.datastructures import MutableHeaders
from starlette.types import Message, Send


def adding_headers(send: Send, headers: Mapping[str, str]) -> Send:
    """`send`, giving each response those of `headers` that it has not set itself."""

    async def sending(message: Message) -> None:
        if message["type"] == "http.response.start":
            sent = MutableHeaders(scope=message)
            for name, value in headers.items():
                sent.setdefault(name, value)
        await send(message)

    return sending
