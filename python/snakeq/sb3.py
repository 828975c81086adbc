"""Many games as a Stable-Baselines3 VecEnv, with one message for each step of them all."""

from collections.abc import Sequence
from typing import Any

import gymnasium as gym
from numpy.typing import NDArray
from stable_baselines3.common.vec_env.base_vec_env import VecEnv, VecEnvIndices, VecEnvStepReturn

from snakeq import render
from snakeq.batch import OUTCOMES, Batch, States
from snakeq.env import Info


class SnakeVecEnv(VecEnv):
    """It gives what a DummyVecEnv of SnakeEnvs would. `settings` are those of Batch."""

    def __init__(self, num_envs: int = 1, render_mode: str | None = None, **settings: Any) -> None:
        self.render_mode = render.checked(render_mode)
        self.batch = Batch(num_envs, autoreset="same_step", **settings)
        self.num_envs = num_envs
        super().__init__(num_envs, self.batch.observation_space, self.batch.action_space)
        self.metadata["render_fps"] = render.RENDER_FPS  # type: ignore[assignment]

    def reset(self) -> States:
        states = self.batch.reset(self._seeds).states
        self.reset_infos = [{"score": 0} for _ in range(self.num_envs)]
        self._reset_seeds()
        self._reset_options()
        return states

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        step = self.batch.step(self._actions)
        infos: list[Info] = [{"score": score, "TimeLimit.truncated": False} for score in step.scores.tolist()]
        dones = step.terminated | step.truncated
        if step.final_states.size:
            for game, state in zip(dones.nonzero()[0].tolist(), step.final_states, strict=True):
                infos[game] |= {
                    "terminal_observation": state,
                    "TimeLimit.truncated": bool(step.truncated[game]),
                    "outcome": OUTCOMES[step.outcomes[game]],
                }
        return step.states, step.rewards, dones, infos

    def close(self) -> None:
        self.batch.close()

    def get_images(self) -> Sequence[render.Frame]:
        return [render.draw(board) for board in self.batch.boards()]

    # The games live on the server and have no Python objects, so this one answers for each of them.

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        return [getattr(self, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        raise NotImplementedError("the games live on the server; use make_vec_env('snakeq/Snake-v0') to wrap each one")

    def env_method(
        self, method_name: str, *method_args: Any, indices: VecEnvIndices = None, **method_kwargs: Any
    ) -> list[Any]:
        raise NotImplementedError("the games live on the server; use make_vec_env('snakeq/Snake-v0') to wrap each one")

    def env_is_wrapped(
        self, wrapper_class: type[gym.Wrapper[Any, Any, Any, Any]], indices: VecEnvIndices = None
    ) -> list[bool]:
        return [False for _ in self._get_indices(indices)]
