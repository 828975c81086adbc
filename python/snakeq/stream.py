"""The steps of one batch, on a connection of their own. An HTTP request takes longer than a thousand games do."""

import json
import selectors
import socket
import struct
import time

import numpy as np
from numpy.typing import NDArray

from snakeq.connection import BINARY, FRESH_SECONDS, Connection, SnakeqError

Bytes = NDArray[np.uint8]

PROTOCOL = "snakeq-steps"
_COUNT, _STATUS_AND_LENGTH = struct.Struct("<I"), struct.Struct("<II")

# Waking a core takes longer than most steps, so a reply is polled for this long before the process sleeps.
SPIN_SECONDS = 0.0005
MOST_SKIPS = 1024


def writable(content: bytes) -> Bytes:
    return np.frombuffer(bytearray(content), np.uint8)


class StepStream:
    """Behind a proxy that passes no upgrade on, each step is a request."""

    def __init__(self, connection: Connection, path: str, moves: str) -> None:
        self._connection = connection
        self._stream_path, self._step_path = f"{path}/stream?moves={moves}", f"{path}/step?moves={moves}"
        self._socket: socket.socket | None = None
        self._upgrades = True
        self._used = 0.0
        self._head = memoryview(bytearray(_STATUS_AND_LENGTH.size))
        self._skips = self._penalty = 0

    def step(self, moves: bytes) -> Bytes:
        """Return the binary form of what the step gave, in memory that nothing else holds."""
        if self._upgrades and (self._socket is None or time.monotonic() - self._used > FRESH_SECONDS):
            self._open()
        if (stream := self._socket) is None:
            return writable(self._connection.call("POST", self._step_path, moves, BINARY)[0])
        try:
            stream.sendall(_COUNT.pack(len(moves)) + moves)
            self._spin()
            _fill(self._head, stream)
            status, length = _STATUS_AND_LENGTH.unpack(self._head)
            reply = np.empty(length, np.uint8)
            _fill(reply.data, stream)
        except OSError as error:
            self.close()
            raise self._connection.lost(error) from error
        except BaseException:
            self.close()  # after a Ctrl-C, the unread reply would pass for that of the next step
            raise
        self._used = time.monotonic()
        if status != 200:
            raise SnakeqError(json.loads(reply.tobytes())["detail"], status)
        return reply

    def close(self) -> None:
        if self._socket is not None:
            self._selector.close()
            self._socket.close()
            self._socket = None

    def _open(self) -> None:
        self.close()
        try:
            self._socket = self._connection.upgrade(self._stream_path, PROTOCOL)
        except SnakeqError:
            self._upgrades = False  # if the fault is not a proxy's, the request will meet it too
        else:
            self._selector = selectors.DefaultSelector()
            self._selector.register(self._socket, selectors.EVENT_READ)

    def _spin(self) -> None:
        """A spin that comes to nothing may have kept the server from its core, so ever more are then skipped."""
        if self._skips:
            self._skips -= 1
            return
        end = time.perf_counter() + SPIN_SECONDS
        while not self._selector.select(0):
            if time.perf_counter() > end:
                self._skips, self._penalty = self._penalty, min(2 * self._penalty + 1, MOST_SKIPS)
                return
        self._penalty = self._penalty * 15 // 16


def _fill(memory: memoryview, stream: socket.socket) -> None:
    while memory:
        received = stream.recv_into(memory)
        if received == 0:
            raise ConnectionResetError("the reply was cut short")
        memory = memory[received:]
