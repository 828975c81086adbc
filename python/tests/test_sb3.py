import io
import json
from contextlib import closing

import gymnasium as gym
import numpy as np
import torch
from gymnasium.utils.env_checker import data_equivalence
from stable_baselines3 import DQN, PPO
from stable_baselines3.common.vec_env import DummyVecEnv, VecMonitor

from snakeq.connection import Connection
from snakeq.sb3 import SnakeVecEnv

torch.set_num_threads(1)


def test_the_vec_env_gives_what_a_dummy_vec_env_does():
    ours = SnakeVecEnv(3, render_mode="rgb_array", width=8, height=8)
    reference = DummyVecEnv([lambda: gym.make("snakeq/Snake-v0", render_mode="rgb_array", width=8, height=8)] * 3)
    with closing(ours), closing(reference):
        ours.seed(4)
        reference.seed(4)
        np.testing.assert_array_equal(ours.reset(), reference.reset())
        outcomes = set()
        for actions in np.random.default_rng(0).integers(3, size=(420, 3)):
            actions[0] = 1  # it circles until it stalls
            step = ours.step(actions)
            assert data_equivalence(step, reference.step(actions), exact=True)
            outcomes |= {info.get("outcome") for info in step[3]}
        assert {"wall", "stalled"} <= outcomes
        np.testing.assert_array_equal(ours.render(), reference.render())


def test_ppo_trains_and_sees_episodes():
    with closing(VecMonitor(SnakeVecEnv(16, width=6, height=6))) as env:
        agent = PPO("MlpPolicy", env, n_steps=32, n_epochs=1, seed=0).learn(512)
    assert len(agent.ep_info_buffer) > 10


def test_a_trained_dqn_imports_with_its_q_values():
    with closing(SnakeVecEnv(4, width=6, height=6)) as env:
        agent = DQN("MlpPolicy", env, learning_rate=1e-3, buffer_size=1000, seed=0).learn(1000)
        states = env.reset()
    archive = io.BytesIO()
    agent.save(archive)
    with closing(Connection()) as server:
        server.call("PUT", "/policies/sb3-test/weights", archive.getvalue())
        reply, _ = server.call("POST", "/policy/act", {"policy": "sb3-test", "states": states.tolist()})
        server.call("DELETE", "/policies/sb3-test")
    served = [result["q_values"] for result in json.loads(reply)["results"]]
    np.testing.assert_allclose(served, agent.q_net(torch.from_numpy(states)).detach(), atol=1e-4)
