"""One game as a gymnasium.Env."""

from typing import Any

import gymnasium as gym
import numpy as np

from snakeq import render
from snakeq.batch import OUTCOMES, Batch, States

Info = dict[str, Any]


class SnakeEnv(gym.Env[States, np.int64]):
    """`settings` are those of Batch. The info has `score`, and `outcome` when the game ends."""

    metadata = {"render_modes": render.RENDER_MODES, "render_fps": render.RENDER_FPS}

    def __init__(self, render_mode: str | None = None, **settings: Any) -> None:
        self.render_mode = render.checked(render_mode)
        self.batch = Batch(1, autoreset="disabled", **settings)
        self.observation_space = self.batch.observation_space
        self.action_space = self.batch.action_space

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[States, Info]:
        super().reset(seed=seed)
        return self.batch.reset(None if seed is None else [seed]).states[0], {"score": 0}

    def step(self, action: np.int64 | int) -> tuple[States, float, bool, bool, Info]:
        step = self.batch.step(action)
        info: Info = {"score": step.scores.item()}
        if outcome := step.outcomes.item():
            info["outcome"] = OUTCOMES[outcome]
        return step.states[0], step.rewards.item(), step.terminated.item(), step.truncated.item(), info

    def render(self) -> render.Frame | None:  # type: ignore[override]
        return render.draw(self.batch.boards()[0]) if self.render_mode else None

    def close(self) -> None:
        self.batch.close()
