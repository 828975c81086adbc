"""Snake environments for Gymnasium, stepped by a snakeq server.

Importing this registers "snakeq/Snake-v0" for gymnasium.make and gymnasium.make_vec.
Stable-Baselines3's VecEnv is in snakeq.sb3.
"""

import gymnasium

from snakeq.batch import Batch, Board, Timestep
from snakeq.connection import SnakeqError
from snakeq.env import SnakeEnv
from snakeq.vector import SnakeVectorEnv

__all__ = ["Batch", "Board", "SnakeEnv", "SnakeVectorEnv", "SnakeqError", "Timestep"]

gymnasium.register("snakeq/Snake-v0", entry_point="snakeq:SnakeEnv", vector_entry_point="snakeq:SnakeVectorEnv")
