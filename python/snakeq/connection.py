"""One kept-alive HTTP connection to a snakeq server."""

import http.client
import json
import os
import re
import socket
import time
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlsplit

BINARY = "application/octet-stream"
JSON = "application/json"

TIMEOUT_SECONDS = 120
# A step cannot be sent twice, so it never goes down a connection that a server or proxy may have closed as idle.
FRESH_SECONDS = 1


class SnakeqError(RuntimeError):
    """The server refused a request."""

    def __init__(self, detail: str, status: int) -> None:
        super().__init__(detail, status)  # with both, it survives pickling from a worker process
        self.detail = detail
        self.status = status

    def __str__(self) -> str:
        return self.detail


class Connection:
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
        self._headers: dict[str, str | bytes] = {"Authorization": f"Bearer {token}".encode()} if token else {}
        kind = http.client.HTTPSConnection if url.scheme == "https" else http.client.HTTPConnection
        self._http = kind(url.netloc, timeout=TIMEOUT_SECONDS)
        self._used = 0.0

    def call(self, method: str, path: str, body: Any = None, accept: str = JSON) -> tuple[bytes, Mapping[str, str]]:
        """Send bytes as they are and any other body as JSON. The names of the reply's headers are in lower case."""
        kind = BINARY if isinstance(body, bytes) else JSON
        content = body if body is None or kind == BINARY else json.dumps(body).encode()
        reply, content = self._request(method, path, content, {"Content-Type": kind, "Accept": accept})
        return content, {name.lower(): value for name, value in reply.getheaders()}

    def get(self, path: str) -> Any:
        return json.loads(self.call("GET", path)[0])

    def upgrade(self, path: str, protocol: str) -> socket.socket:
        """Hand over the socket once it speaks that protocol. Later calls open another."""
        reply, _ = self._request("POST", path, None, {"Connection": "Upgrade", "Upgrade": protocol})
        if reply.status != http.client.SWITCHING_PROTOCOLS or self._http.sock is None:
            raise SnakeqError(f"{self.server} did not switch to {protocol}", reply.status)
        upgraded: socket.socket = self._http.sock
        self._http.sock = None
        return upgraded

    def close(self) -> None:
        self._http.close()

    def lost(self, cause: BaseException) -> ConnectionError:
        return ConnectionError(f"no answer from {self.server}; is `snakeq serve` running there? ({cause})")

    def _request(
        self, method: str, path: str, content: bytes | None, headers: Mapping[str, str]
    ) -> tuple[http.client.HTTPResponse, bytes]:
        if time.monotonic() - self._used > FRESH_SECONDS:
            self.close()
        try:
            self._http.request(method, self._prefix + path, content, {**self._headers, **headers})
            reply = self._http.getresponse()
            content = reply.read()
        except (OSError, http.client.HTTPException) as error:
            self.close()
            raise self.lost(error) from error
        except BaseException:
            self.close()  # after a Ctrl-C, the unread reply would pass for that of the next request
            raise
        self._used = time.monotonic()
        if reply.status >= 300:
            problem = reply.headers.get_content_type() == "application/problem+json"
            detail = (
                json.loads(content)["detail"] if problem else f"{self.server} answered {reply.status} {reply.reason}"
            )
            raise SnakeqError(detail, reply.status)
        return reply, content
