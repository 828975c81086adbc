"""Many games as a gymnasium.vector.VectorEnv, with one message for each step of them all."""

from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from snakeq import render
from snakeq.batch import OUTCOMES, Batch, States, Timestep
from snakeq.env import Info, SnakeEnv

Mask = NDArray[np.bool_]

_AUTORESET: dict[AutoresetMode, Literal["same_step", "next_step", "disabled"]] = {
    AutoresetMode.NEXT_STEP: "next_step",
    AutoresetMode.SAME_STEP: "same_step",
    AutoresetMode.DISABLED: "disabled",
}
_OUTCOMES = np.array(OUTCOMES, object)


class SnakeVectorEnv(VectorEnv[States, ArrayLike, NDArray[Any]]):
    """It gives what a SyncVectorEnv of SnakeEnvs would, in each autoreset mode. `settings` are those of Batch."""

    def __init__(
        self,
        num_envs: int = 1,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        render_mode: str | None = None,
        **settings: Any,
    ) -> None:
        self.closed = True  # until there is a batch to close
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = {**SnakeEnv.metadata, "autoreset_mode": self.autoreset_mode}
        self.render_mode = render.checked(render_mode)
        self.batch = Batch(num_envs, autoreset=_AUTORESET[self.autoreset_mode], **settings)
        self.closed = False
        self.num_envs = num_envs
        self.single_observation_space = self.batch.observation_space
        self.single_action_space = self.batch.action_space
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._all = np.ones(num_envs, np.bool_)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[States, Info]:
        """A single seed stands for seed, seed + 1 and so on. options["reset_mask"] picks the games to replace."""
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            seed = range(seed, int(seed) + self.num_envs)
        mask = (options or {}).get("reset_mask")
        states = self.batch.reset(seed, mask).states
        return states, {
            "score": np.zeros(self.num_envs, np.int32),
            "_score": np.array(self._all if mask is None else mask),
        }

    def step(self, actions: ArrayLike) -> tuple[States, NDArray[np.float32], Mask, Mask, Info]:
        if self.autoreset_mode is AutoresetMode.DISABLED and self.batch.last.outcomes.any():
            raise RuntimeError('a game has ended: replace it with reset(options={"reset_mask": mask})')
        step = self.batch.step(actions)
        return step.states, step.rewards, step.terminated, step.truncated, self._info(step)

    def render(self) -> tuple[render.Frame, ...] | None:  # type: ignore[override]
        return tuple(render.draw(board) for board in self.batch.boards()) if self.render_mode else None

    def close_extras(self, **kwargs: Any) -> None:
        self.batch.close()

    def _info(self, step: Timestep) -> Info:
        info: Info = {"score": step.scores, "_score": self._all.copy()}
        ended = step.terminated | step.truncated
        (games,) = ended.nonzero()
        if games.size == 0:
            return info
        outcomes = np.empty(self.num_envs, object)
        outcomes[games] = _OUTCOMES[step.outcomes[games]]
        ending = {"outcome": outcomes, "_outcome": ended}
        if self.autoreset_mode is not AutoresetMode.SAME_STEP:
            return info | ending

        final_obs = np.empty(self.num_envs, object)
        final_obs[games] = np.fromiter(step.final_states, object, games.size)
        return info | {
            "score": step.scores * ~ended,
            "final_obs": final_obs,
            "_final_obs": ended.copy(),
            "final_info": {"score": step.scores * ended, "_score": ended.copy(), **ending},
            "_final_info": ended.copy(),
        }
