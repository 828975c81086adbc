"""What people write when they do not use snakeq: the same rules and the same flags observation, in Python."""

import random
from collections import deque
from typing import Any

import gymnasium as gym
import numpy as np
from numpy.typing import NDArray

States = NDArray[np.float32]
Indices = NDArray[np.intp]
Step = tuple[States, NDArray[np.float32], NDArray[np.bool_], NDArray[np.bool_]]

PATIENCE = 100
# Up, right, down and left; and the heading after going straight, right or left.
STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))
TURNS = (0, 1, 3)


class PythonSnake(gym.Env[States, np.int64]):
    """One game in plain Python."""

    def __init__(self, side: int = 20) -> None:
        self.side = side
        self.observation_space = gym.spaces.Box(0, 1, (11,), np.float32)
        self.action_space = gym.spaces.Discrete(3)
        self.random = random.Random(0)

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[States, dict[str, Any]]:
        if seed is not None:
            self.random.seed(seed)
        middle = self.side // 2
        self.snake = deque((middle - back, middle) for back in range(3))
        self.cells = set(self.snake)
        self.heading, self.hunger = 1, 0
        self.place_food()
        return self.observe(), {}

    def step(self, action: np.int64) -> tuple[States, float, bool, bool, dict[str, Any]]:
        heading = (self.heading + TURNS[action]) % 4
        cell = self.ahead(heading)
        if self.blocked(cell):
            return self.observe(), -10.0, True, False, {}
        self.heading = heading
        self.snake.appendleft(cell)
        self.cells.add(cell)
        if cell == self.food:
            self.hunger = 0
            won = len(self.snake) == self.side**2
            if not won:
                self.place_food()
            return self.observe(), 10.0, won, False, {}
        self.cells.remove(self.snake.pop())
        self.hunger += 1
        return self.observe(), 0.0, False, self.hunger > PATIENCE * len(self.snake), {}

    def ahead(self, heading: int) -> tuple[int, int]:
        (x, y), (dx, dy) = self.snake[0], STEPS[heading]
        return x + dx, y + dy

    def blocked(self, cell: tuple[int, int]) -> bool:
        return cell in self.cells or not (0 <= cell[0] < self.side and 0 <= cell[1] < self.side)

    def place_food(self) -> None:
        self.food = self.snake[0]
        while self.food in self.cells:
            self.food = self.random.randrange(self.side), self.random.randrange(self.side)

    def observe(self) -> States:
        heading, (x, y), (food_x, food_y) = self.heading, self.snake[0], self.food
        dangers = [self.blocked(self.ahead((heading + turn) % 4)) for turn in TURNS]
        headings = [heading == 3, heading == 1, heading == 0, heading == 2]
        return np.array([*dangers, *headings, food_x < x, food_x > x, food_y < y, food_y > y], np.float32)


class NumpySnake:
    """Many games in NumPy arrays, with no loop over them. An ended game is replaced in the same step.

    It is the usual design: each cell counts down the moves until the snake leaves it. A full board is not provided for.
    """

    def __init__(self, count: int, side: int = 20, seed: int = 0) -> None:
        self.side, self.games = side, np.arange(count)
        self.random = np.random.default_rng(seed)
        self.timers = np.zeros((count, side, side), np.int16)
        (self.dx, self.dy), self.turns = np.array(STEPS).T, np.array(TURNS)
        self.x, self.y, self.food_x, self.food_y, self.heading, self.length, self.hunger = np.zeros((7, count), np.intp)
        self.replace(self.games)

    def step(self, actions: NDArray[Any]) -> Step:
        self.heading = (self.heading + self.turns[actions]) & 3
        crashed, self.x, self.y = self.look(self.heading)
        ate = (self.x == self.food_x) & (self.y == self.food_y)
        self.length += ate
        self.timers -= (self.timers > 0) & ~ate[:, None, None]
        self.timers[self.games, self.y, self.x] = self.length
        self.hunger = np.where(ate, 0, self.hunger + 1)
        stalled = (self.hunger > PATIENCE * self.length) & ~crashed
        self.place_food(ate.nonzero()[0])
        self.replace((crashed | stalled).nonzero()[0])
        return self.observe(), 10 * (ate.astype(np.float32) - crashed), crashed, stalled

    def look(self, heading: Indices) -> tuple[NDArray[np.bool_], Indices, Indices]:
        """Whether the next cell that way is blocked, and the cell, kept on the board."""
        x, y = self.x + self.dx[heading], self.y + self.dy[heading]
        wall = (x < 0) | (x >= self.side) | (y < 0) | (y >= self.side)
        x, y = np.where(wall, self.x, x), np.where(wall, self.y, y)
        return self.timers[self.games, y, x] > 0, x, y

    def replace(self, games: Indices) -> None:
        if games.size == 0:
            return
        middle = self.side // 2
        self.timers[games] = 0
        self.timers[games, middle, middle - 2 : middle + 1] = 1, 2, 3
        self.x[games], self.y[games], self.heading[games], self.length[games], self.hunger[games] = (
            middle,
            middle,
            1,
            3,
            0,
        )
        self.place_food(games)

    def place_food(self, games: Indices) -> None:
        while games.size:
            self.food_x[games], self.food_y[games] = x, y = self.random.integers(self.side, size=(2, games.size))
            games = games[self.timers[games, y, x] > 0]

    def observe(self) -> States:
        dangers = [self.look((self.heading + turn) & 3)[0] for turn in TURNS]
        headings = [self.heading == heading for heading in (3, 1, 0, 2)]
        food = [self.food_x < self.x, self.food_x > self.x, self.food_y < self.y, self.food_y > self.y]
        return np.stack([*dangers, *headings, *food], axis=1, dtype=np.float32)


class TunedNumpySnake:
    """NumpySnake as quick as we could make it.

    Each cell holds the time at which the head entered it, so a move writes one cell and a reset clears none.
    """

    def __init__(self, count: int, side: int = 20, seed: int = 0) -> None:
        self.count, self.side, self.row = count, side, side + 2
        self.random = np.random.default_rng(seed)
        entered = np.full((count, self.row, self.row), np.iinfo(np.int32).max, np.int32)
        entered[:, 1:-1, 1:-1] = 0
        self.entered = entered.ravel()
        self.corner = np.arange(count) * self.row**2
        self.offsets = np.array([dx + dy * self.row for dx, dy in STEPS])
        self.turns = np.array(TURNS)
        self.head, self.food, self.heading, self.clock, self.length, self.hunger = np.zeros((6, count), np.intp)
        self.replace(np.arange(count))

    def step(self, actions: NDArray[Any]) -> Step:
        self.heading = (self.heading + self.turns[actions]) & 3
        target = self.head + self.offsets[self.heading]
        crashed = self.entered[target] > self.clock - self.length
        self.head = np.where(crashed, self.head, target)
        self.clock += 1
        self.entered[self.head] = self.clock
        ate = self.head == self.food
        self.length += ate
        self.hunger = np.where(ate, 0, self.hunger + 1)
        stalled = (self.hunger > PATIENCE * self.length) & ~crashed
        self.place_food(ate.nonzero()[0])
        self.replace((crashed | stalled).nonzero()[0])
        return self.observe(), 10 * (ate.astype(np.float32) - crashed), crashed, stalled

    def replace(self, games: Indices) -> None:
        if games.size == 0:
            return
        self.clock[games] += 3
        head = self.corner[games] + (self.side // 2 + 1) * (self.row + 1)
        for back in range(3):
            self.entered[head - back] = self.clock[games] - back
        self.head[games], self.heading[games], self.length[games], self.hunger[games] = head, 1, 3, 0
        self.place_food(games)

    def place_food(self, games: Indices) -> None:
        while games.size:
            x, y = self.random.integers(1, self.side + 1, (2, games.size))
            self.food[games] = food = self.corner[games] + y * self.row + x
            games = games[self.entered[food] > self.clock[games] - self.length[games]]

    def observe(self) -> States:
        states = np.empty((self.count, 11), np.float32)
        vacated = self.clock - self.length
        for column, turn in enumerate(TURNS):
            states[:, column] = self.entered[self.head + self.offsets[(self.heading + turn) & 3]] > vacated
        for column, heading in enumerate((3, 1, 0, 2), 3):
            states[:, column] = self.heading == heading
        y, food_y = self.head // self.row, self.food // self.row
        x, food_x = self.head - y * self.row, self.food - food_y * self.row
        states[:, 7], states[:, 8], states[:, 9], states[:, 10] = food_x < x, food_x > x, food_y < y, food_y > y
        return states
