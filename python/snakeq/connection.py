"""One kept-alive HTTP connection to a snakeq server."""

import http.client
import io
import json
import os
import re
import socket
import time
from collections.abc import Mapping
from typing import Any, cast
from urllib.parse import urlsplit

import numpy as np
from numpy.typing import NDArray

Bytes = NDArray[np.uint8]

BINARY = "application/octet-stream"
JSON = "application/json"

TIMEOUT_SECONDS = 120
# A step cannot be sent twice, so it never goes down a connection that a server or proxy may have closed as idle.
FRESH_SECONDS = 1

PLAIN_REPLY = re.compile(rb"HTTP/1\.1 200 OK\r\n(?:[^\r]+\r\n)*?Content-Length: (\d+)\r\n(?:[^\r]+\r\n)*?\r\n")


class SnakeqError(RuntimeError):
    """The server refused a request."""

    def __init__(self, detail: str, status: int) -> None:
        super().__init__(detail, status)  # with both, it survives pickling from a worker process
        self.detail = detail
        self.status = status

    def __str__(self) -> str:
        return self.detail


class _Replies(io.BufferedReader):
    """A connection's incoming bytes. To HTTPResponse it is a socket, which outlives each reply."""

    def makefile(self, _mode: str) -> "_Replies":
        return self

    def close(self) -> None:
        pass


class Connection:
    """http.client takes longer to read a reply's headers than the server takes to step a thousand games.

    So requests are written here, and so is the reading of the usual reply. Any other is left to http.client.
    """

    def __init__(self, server: str | None = None, token: str | None = None) -> None:
        server = (server or os.environ.get("SNAKEQ_SERVER") or "http://127.0.0.1:8080").strip()
        token = (token or os.environ.get("SNAKEQ_TOKEN") or "").strip()
        url = urlsplit(server if "://" in server else f"http://{server}")
        if url.scheme not in ("http", "https") or not url.hostname or re.search(r"[^!-~]", server):
            raise ValueError(f"server is {server!r}; it must be a URL such as http://127.0.0.1:8080")
        if not token.isprintable():
            raise ValueError("the token holds a line break or another control character")
        self.server = url.geturl()
        self._prefix = url.path.rstrip("/")
        self._headers = f"Host: {url.netloc}\r\n" + (f"Authorization: Bearer {token}\r\n" if token else "")
        kind = http.client.HTTPSConnection if url.scheme == "https" else http.client.HTTPConnection
        self._http = kind(url.netloc, timeout=TIMEOUT_SECONDS)
        self._replies: _Replies | None = None
        self._used = 0.0

    def head(self, method: str, path: str, content_type: str, accept: str, length: int) -> bytes:
        """What comes before a request's body."""
        return (
            f"{method} {self._prefix}{path} HTTP/1.1\r\n{self._headers}"
            f"Content-Type: {content_type}\r\nAccept: {accept}\r\nContent-Length: {length}\r\n\r\n"
        ).encode()

    def call(self, method: str, path: str, body: Any = None, accept: str = JSON) -> tuple[Bytes, Mapping[str, str]]:
        """Send body as JSON."""
        content = b"" if body is None else json.dumps(body).encode()
        return self.exchange(self.head(method, path, JSON, accept, len(content)) + content)

    def get(self, path: str) -> Any:
        return json.loads(self.call("GET", path)[0].tobytes())

    def exchange(self, request: bytes) -> tuple[Bytes, Mapping[str, str]]:
        """Return the reply's body. Its headers, in lower case, come only with a status other than 200."""
        try:
            if self._replies is None or time.monotonic() - self._used > FRESH_SECONDS:
                self._replies = self._connect()
            self._http.sock.sendall(request)
            reply = self._read(self._replies)
        except (OSError, http.client.HTTPException) as error:
            self.close()
            raise ConnectionError(
                f"no answer from {self.server}; is `snakeq serve` running there? ({error})"
            ) from error
        except BaseException:
            # After a Ctrl-C, the unread reply would pass for that of the next request.
            self.close()
            raise
        self._used = time.monotonic()
        return reply

    def close(self) -> None:
        if self._replies is not None:
            self._replies.raw.close()
            self._replies = None
        self._http.close()

    def _connect(self) -> _Replies:
        self.close()
        self._http.connect()
        return _Replies(self._http.sock.makefile("rb", buffering=0))

    def _read(self, replies: _Replies) -> tuple[Bytes, Mapping[str, str]]:
        plain = PLAIN_REPLY.match(replies.peek())
        if plain is None or b"Connection: close" in plain[0]:
            return self._read_any(replies)
        replies.read(plain.end())
        body = np.empty(int(plain[1]), np.uint8)
        if replies.readinto(body.data) < body.size:
            raise ConnectionResetError("the reply was cut short")
        return body, {}

    def _read_any(self, replies: _Replies) -> tuple[Bytes, Mapping[str, str]]:
        reply = http.client.HTTPResponse(cast(socket.socket, replies))
        reply.begin()
        body = reply.read()
        if reply.will_close:
            self.close()
        if reply.status >= 300:
            problem = reply.headers.get_content_type() == "application/problem+json"
            detail = json.loads(body)["detail"] if problem else f"{self.server} answered {reply.status} {reply.reason}"
            raise SnakeqError(detail, reply.status)
        return np.frombuffer(bytearray(body), np.uint8), {name.lower(): value for name, value in reply.getheaders()}
