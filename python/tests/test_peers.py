"""The benchmark compares like with like only if its Python Snakes play snakeq's game."""

import numpy as np
import pytest

from benchmarks.peers import NumpySnake, PythonSnake, TunedNumpySnake
from snakeq import Batch

SIDE = 8


def put_food(peer, x, y):
    if isinstance(peer, PythonSnake):
        peer.food = x, y
        return peer.observe()
    if isinstance(peer, NumpySnake):
        peer.food_x[0], peer.food_y[0] = x, y
    else:
        peer.food[0] = (y + 1) * peer.row + x + 1
    return peer.observe()[0]


@pytest.mark.parametrize("kind", [PythonSnake, NumpySnake, TunedNumpySnake])
def test_a_peer_gives_the_same_states_and_rewards(kind):
    random, single = np.random.default_rng(0), kind is PythonSnake
    peer = kind(SIDE) if single else kind(1, SIDE)
    if single:
        peer.reset()
    rewards = set()
    with Batch(width=SIDE, height=SIDE, seed=1) as batch:
        for _ in range(600):
            state = batch.last.states[0]
            np.testing.assert_array_equal(put_food(peer, *batch.boards()[0]["food"]), state)
            action = np.argmax(random.random(3) - 0.7 * state[:3])
            ours, theirs = batch.step(action), peer.step(action if single else action[None])
            assert (ours.rewards[0], ours.terminated[0]) == theirs[1:3]
            rewards.add(ours.rewards.item())
            if single and ours.terminated[0]:
                peer.reset()
    assert rewards == {-10, 0, 10}
