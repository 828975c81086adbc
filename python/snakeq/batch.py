"""The server's /envs, in its binary form."""

import contextlib
import math
import operator
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, TypedDict

import gymnasium as gym
import numpy as np
from numpy.typing import ArrayLike, NDArray

from snakeq.connection import BINARY, Connection, SnakeqError
from snakeq.stream import Bytes, StepStream, writable

States = NDArray[np.float32]

# What Timestep.outcomes stand for.
OUTCOMES = (None, "wall", "body", "won", "stalled")
SEED_LIMIT = 2**53

_FLOAT, _INT, _BOOL = np.dtype("<f4"), np.dtype("<i4"), np.dtype(np.bool_)


class Board(TypedDict):
    """Cells are [x, y] from the top left, and the snake's run from its head."""

    width: int
    height: int
    snake: list[list[int]]
    food: list[int] | None
    heading: str
    steps_since_food: int


class Timestep(NamedTuple):
    """Each array has one entry for each game. After a reset in the same step, only states tells of the new game."""

    states: States
    rewards: NDArray[np.float32]
    scores: NDArray[np.int32]
    steps: NDArray[np.int32]
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]
    outcomes: NDArray[np.uint8]
    final_states: States
    """The last states of just the games that were reset in this step."""


class Batch:
    """Games that a server steps together.

    The actions are 0 straight, 1 right and 2 left or, with `directions`, 0 up, 1 right, 2 down and 3 left.
    `server` and `token` default to SNAKEQ_SERVER and SNAKEQ_TOKEN. The rest are the fields of POST /envs.
    """

    def __init__(
        self,
        count: int = 1,
        *,
        observation: str = "flags",
        width: int = 20,
        height: int = 20,
        seed: int | None = None,
        directions: bool = False,
        reversal: Literal["refuse", "straight", "crash"] = "straight",
        autoreset: Literal["same_step", "next_step", "disabled"] | None = None,
        evaluation: bool = False,
        server: str | None = None,
        token: str | None = None,
    ) -> None:
        self.count = operator.index(count)
        self._settings = {
            "count": self.count,
            "observation": observation,
            "width": operator.index(width),
            "height": operator.index(height),
            "seed": None if seed is None else operator.index(seed),
            "reversal": reversal,
            "autoreset": autoreset,
            "evaluation": evaluation,
        }
        self._moves = "directions" if directions else "actions"
        self._connection = Connection(server, token)
        self.last = self._create()
        """What the last step or reset gave, and at first the starting states."""
        self.observation_space = gym.spaces.Box(0 if observation == "planes" else -1, 1, self._shape, np.float32)
        self.action_space: gym.spaces.Discrete[np.int64] = gym.spaces.Discrete(4 if directions else 3)

    def step(self, actions: ArrayLike) -> Timestep:
        """Make one move in every game. After a refusal nothing has moved."""
        moves = np.asarray(actions)
        if moves.size != self.count:
            raise ValueError(f"got {moves.size} actions for {self.count} games")
        # As a byte, 256 or 0.5 would pass for 0. The server checks the rest.
        content = moves.astype(np.uint8)
        if moves.dtype != np.uint8 and np.count_nonzero(content != moves):
            raise ValueError(f"each action must be a whole number from 0 to {int(self.action_space.n) - 1}")
        self.last = self._parse(self._stream.step(content.tobytes()))
        return self.last

    def reset(self, seeds: Sequence[int | None] | None = None, mask: ArrayLike | None = None) -> Timestep:
        """Replace the games, or those that mask marks. A batch that has expired is made anew."""
        body: dict[str, Any] = {}
        if seeds is not None:
            body["seeds"] = [None if seed is None else operator.index(seed) % SEED_LIMIT for seed in seeds]
        if mask is not None:
            body["mask"] = np.asarray(mask, np.bool_).tolist()
        try:
            reply, _ = self._connection.call("POST", f"{self._path}/reset", body, BINARY)
        except SnakeqError as error:
            if error.status != 404 or mask is not None:
                raise
            self._stream.close()
            self._create()
            reply, _ = self._connection.call("POST", f"{self._path}/reset", body, BINARY)
        self.last = self._parse(writable(reply))
        return self.last

    def boards(self) -> list[Board]:
        boards: list[Board] = self._connection.get(f"{self._path}/boards")["boards"]
        return boards

    def summary(self) -> dict[str, Any] | None:
        """An evaluation's summary, once all its games have ended."""
        summary: dict[str, Any] | None = self._connection.get(self._path).get("evaluation")
        return summary

    def close(self) -> None:
        """Free the batch's memory on the server, if both are still there."""
        with contextlib.suppress(SnakeqError, ConnectionError):
            self._connection.call("DELETE", self._path)
        self._stream.close()
        self._connection.close()

    def __enter__(self) -> "Batch":
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def _create(self) -> Timestep:
        reply, headers = self._connection.call("POST", "/envs", self._settings, BINARY)
        if "state-shape" not in headers:
            raise ConnectionError(f"{self._connection.server} did not answer as snakeq does")
        self._path = "/envs/" + headers["location"].rpartition("/")[2]
        self._shape = tuple(int(size) for size in headers["state-shape"].split(","))
        self._state_bytes = 4 * math.prod(self._shape)
        self._stream = StepStream(self._connection, self._path, self._moves)
        return self._parse(writable(reply))

    def _parse(self, reply: Bytes) -> Timestep:
        """Every array is a view of the reply, which nothing else holds."""
        count = self.count
        rewards = count * self._state_bytes
        flags = rewards + 12 * count
        finals = (flags + 3 * count + 3) & ~3
        return Timestep(
            np.ndarray((count, *self._shape), _FLOAT, reply),
            np.ndarray(count, _FLOAT, reply, rewards),
            np.ndarray(count, _INT, reply, rewards + 4 * count),
            np.ndarray(count, _INT, reply, rewards + 8 * count),
            np.ndarray(count, _BOOL, reply, flags),
            np.ndarray(count, _BOOL, reply, flags + count),
            reply[flags + 2 * count : flags + 3 * count],
            np.ndarray(((reply.size - finals) // self._state_bytes, *self._shape), _FLOAT, reply, finals),
        )
