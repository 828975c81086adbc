"""A Gymnasium environment over a snakeq server's /games.

Run this file to check the environment and train a Stable-Baselines3 agent on it.
"""

import argparse
from typing import Any

import gymnasium as gym
import httpx
import numpy as np
from numpy.typing import NDArray

State = NDArray[np.float32]
Info = dict[str, Any]


class SnakeEnv(gym.Env[State, np.int64]):
    """Actions are 0 straight, 1 right and 2 left. `observation` is flags, rays or spatial."""

    def __init__(
        self,
        server: str = "http://localhost:8080",
        observation: str = "flags",
        width: int = 20,
        height: int = 20,
        token: str | None = None,
    ) -> None:
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        self._http = httpx.Client(base_url=server, headers=headers)
        self._settings = {"observation": observation, "width": width, "height": height}
        self._game: str | None = None
        self.action_space = gym.spaces.Discrete(3)
        self.observation_space = gym.spaces.Box(-1, 1, self._start(seed=0).shape, np.float32)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[State, Info]:
        super().reset(seed=seed)
        return self._start(seed=int(self.np_random.integers(2**53))), {"score": 0}

    def step(self, action: np.int64) -> tuple[State, float, bool, bool, Info]:
        game = self._post(f"/games/{self._game}/step", {"action": int(action)})
        state = np.array(game["state"], np.float32)
        info = {"score": game["score"], "outcome": game["outcome"]}
        return state, float(game["reward"]), game["terminated"], game["truncated"], info

    def close(self) -> None:
        self._end()
        self._http.close()

    def _start(self, seed: int) -> State:
        self._end()
        game = self._post("/games", {**self._settings, "seed": seed})
        self._game = game["id"]
        return np.array(game["state"], np.float32)

    def _end(self) -> None:
        """Free the game's slot on the server."""
        if self._game is not None:
            self._http.delete(f"/games/{self._game}")
            self._game = None

    def _post(self, path: str, body: Info) -> Any:
        reply = self._http.post(path, json=body)
        if reply.is_error:
            raise RuntimeError(reply.json()["detail"])
        return reply.json()


def main() -> None:
    from gymnasium.utils.env_checker import check_env
    from stable_baselines3 import DQN
    from stable_baselines3.common.evaluation import evaluate_policy
    from stable_baselines3.common.monitor import Monitor

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--server", default="http://localhost:8080")
    parser.add_argument("--steps", type=int, default=20_000)
    args = parser.parse_args()

    with SnakeEnv(args.server, width=10, height=10) as env:
        check_env(env, skip_render_check=True)
        agent = DQN("MlpPolicy", env, learning_rate=1e-3, gamma=0.9, target_update_interval=200, seed=0)
        agent.learn(args.steps)
        reward, _ = evaluate_policy(agent, Monitor(env), n_eval_episodes=20)
        print(f"Mean reward of 20 greedy games after {args.steps} steps: {reward:.1f}")


if __name__ == "__main__":
    main()
