"""Time the environments beside Python Snakes with the same rules, and print Markdown tables.

The contenders take short turns. A speed is the median of its turns, and a ratio the median of the rounds' ratios,
which holds even if the machine's speed drifts. Start a server, and run `python -m benchmarks.speed` in python/.
"""

import argparse
import time
from collections.abc import Callable
from contextlib import closing
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from stable_baselines3 import PPO
from stable_baselines3.common.vec_env import DummyVecEnv, VecEnv, VecEnvWrapper
from stable_baselines3.common.vec_env.base_vec_env import VecEnvObs, VecEnvStepReturn

from benchmarks.peers import NumpySnake, PythonSnake, TunedNumpySnake
from snakeq import SnakeVectorEnv
from snakeq.sb3 import SnakeVecEnv

COUNTS = (1, 16, 1024, 4096)

# One turn, which returns its steps a second.
Contender = Callable[[], float]


def race(turns: int, ours: Contender, *peers: Contender) -> list[float | str]:
    """Our speed, and then each peer's with our ratio to it."""
    own, *others = np.array([[contender() for contender in (ours, *peers)] for _ in range(turns)]).T
    cells: list[float | str] = [float(np.median(own))]
    for speeds in others:
        low, ratio, high = np.quantile(own / speeds, [0.25, 0.5, 0.75])
        cells += float(np.median(speeds)), f"{ratio:.2f} ({low:.2f} to {high:.2f})"
    return cells


def stepping(step: Callable[[NDArray[np.int64]], Any], count: int, seconds: float) -> Contender:
    actions = np.random.default_rng(0).integers(3, size=(256, count))

    def turn() -> float:
        began, steps = time.perf_counter(), 0
        while (took := time.perf_counter() - began) < seconds:
            step(actions[steps % len(actions)])
            steps += 1
        return steps * count / took

    return turn


class Timed(VecEnvWrapper):
    """It keeps the time of each step, which is all that differs between two agents' training."""

    def __init__(self, env: VecEnv) -> None:
        super().__init__(env)
        self.seconds: list[float] = []

    def reset(self) -> VecEnvObs:
        return self.venv.reset()

    def step_wait(self) -> VecEnvStepReturn:
        began = time.perf_counter()
        result = self.venv.step_wait()
        self.seconds.append(time.perf_counter() - began)
        return result

    def per_move(self) -> str:
        return f"{1e6 * np.mean(self.seconds) / self.num_envs:.2f} µs"


def training(env: VecEnv, steps: int) -> Contender:
    agent = PPO("MlpPolicy", env, n_steps=steps // env.num_envs, seed=0, device="cpu")

    def turn() -> float:
        began = time.perf_counter()
        agent.learn(steps, reset_num_timesteps=False)
        return steps / (time.perf_counter() - began)

    return turn


def header(*titles: str) -> None:
    print()
    row(*titles)
    row(*["---:"] * len(titles))


def row(*cells: object) -> None:
    print(
        "|",
        " | ".join(f"{cell:,.0f}" if isinstance(cell, int | float) else str(cell) for cell in cells),
        "|",
        flush=True,
    )


def compare_stepping(server: str | None, turns: int, seconds: float) -> None:
    header("Games", "snakeq, steps a second", "NumPy Snake", "Ratio", "Tuned NumPy Snake", "Ratio")
    for count in COUNTS:
        with closing(SnakeVectorEnv(count, server=server)) as env:
            steps = env.step, NumpySnake(count).step, TunedNumpySnake(count).step
            row(count, *race(turns, *[stepping(step, count, seconds) for step in steps]))


def time_observations(server: str | None, turns: int, seconds: float) -> None:
    header("Observation", "Values", "1 game", *[f"{count:,} games" for count in COUNTS[1:]])
    for observation in ("rays", "spatial", "grid", "planes"):
        speeds = []
        for count in COUNTS:
            with closing(SnakeVectorEnv(count, observation=observation, server=server)) as env:
                speeds += race(turns, stepping(env.step, count, seconds))
        row(f"`{observation}`", env.batch.last.states[0].size, *speeds)


def compare_training(server: str | None, turns: int, steps: int) -> None:
    header("Games", "PPO on snakeq, steps a second", "On a Python Snake", "Ratio", "A move: ours", "Python's")
    for count in (1, 16, 1024):
        rollout = max(steps, 2 * count)
        with closing(Timed(SnakeVecEnv(count, server=server))) as ours:
            peer = Timed(DummyVecEnv([PythonSnake] * count))
            speeds = race(turns, training(ours, rollout), training(peer, rollout))
        row(count, *speeds, ours.per_move(), peer.per_move())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--server", help="SNAKEQ_SERVER or http://127.0.0.1:8080 unless given")
    parser.add_argument("--seconds", type=float, default=0.05, help="of one turn of stepping")
    parser.add_argument("--rollout", type=int, default=2048, help="steps in one turn of PPO")
    parser.add_argument("--turns", type=int, default=31)
    args = parser.parse_args()

    torch.set_num_threads(1)
    compare_stepping(args.server, args.turns, args.seconds)
    time_observations(args.server, args.turns, args.seconds / 3)
    compare_training(args.server, args.turns, args.rollout)


if __name__ == "__main__":
    main()
