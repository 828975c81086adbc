"""CleanRL's DQN settings on Snake in PyTorch, with every extension on; prints one JSON line.

Double DQN, a dueling head, prioritized replay with importance weights, the Huber loss, an epsilon floor and a
training frequency. The sum tree is vectorised with NumPy. bench/training.go gives snakeq the same settings.
"""

from __future__ import annotations

import argparse
import copy
import json
import random
import time

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F
from torch_dqn import ACTIONS, Snake

INPUTS, BATCH, CAPACITY, GAMMA, ALPHA, BETA = 11, 128, 1 << 14, 0.99, 0.6, 0.4
LEARNING_STARTS, TRAIN_EVERY, TARGET_EVERY_UPDATES, EPSILON_STEPS, EPSILON_MIN = 1000, 10, 50, 10_000, 0.05


class DuelingNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.ModuleList([nn.Linear(INPUTS, 120), nn.Linear(120, 84), nn.Linear(84, 1 + ACTIONS)])
        self.weights = tuple(self.parameters())  # Skips nn.Module's lookups on the hot path.

    def streams(self, x: Tensor) -> Tensor:
        w1, b1, w2, b2, w3, b3 = self.weights
        return F.linear(F.linear(F.linear(x, w1, b1).relu_(), w2, b2).relu_(), w3, b3)

    def forward(self, x: Tensor) -> Tensor:
        value, advantages = self.streams(x).split([1, ACTIONS], 1)
        q: Tensor = value + advantages - advantages.mean(1, keepdim=True)
        return q


class SumTree:
    def __init__(self, seed: int) -> None:
        self.nodes = np.zeros(2 * CAPACITY)
        self.rng = np.random.default_rng(seed)

    def set(self, rows: np.ndarray, priorities: np.ndarray | float) -> None:
        at = rows + CAPACITY
        self.nodes[at] = priorities
        while at[0] > 1:
            at >>= 1
            self.nodes[at] = self.nodes[2 * at] + self.nodes[2 * at + 1]

    def sample(self) -> tuple[np.ndarray, np.ndarray]:
        mass = (np.arange(BATCH) + self.rng.random(BATCH)) * (self.nodes[1] / BATCH)
        at = np.ones(BATCH, np.int64)
        while at[0] < CAPACITY:
            left = self.nodes[2 * at]
            right = (mass >= left) & (self.nodes[2 * at + 1] > 0)
            mass -= left * right
            at = 2 * at + right
        priorities = self.nodes[at]
        return at - CAPACITY, ((priorities.min() / priorities) ** BETA).astype(np.float32)


def train(steps: int, seed: int) -> dict[str, float]:
    rng = random.Random(seed)
    torch.manual_seed(seed)
    game, tree, online = Snake(20, 20, rng), SumTree(seed), DuelingNetwork()
    target = copy.deepcopy(online)
    adam = torch.optim.Adam(online.parameters(), 2.5e-4, fused=True)
    states, next_states = np.zeros((2, CAPACITY, INPUTS), np.float32)
    rewards, discounts = np.zeros((2, CAPACITY), np.float32)
    actions = np.zeros((CAPACITY, 1), np.int64)
    replay = (states, actions, rewards, next_states, discounts)
    highest, admitted, updates = 1.0, 0, 0

    start = time.perf_counter()
    state = np.array(game.booleans(), np.float32)
    for step in range(steps):
        if rng.random() < max(EPSILON_MIN, 1 - (1 - EPSILON_MIN) * step / EPSILON_STEPS):
            action = rng.randrange(ACTIONS)
        else:
            with torch.inference_mode():
                action = int(online.streams(torch.from_numpy(state))[1:].argmax())
        reward, done = game.step(action)
        row = step % CAPACITY
        states[row], actions[row], rewards[row] = state, action, reward
        next_states[row] = state = np.array(game.booleans(), np.float32)
        discounts[row] = 0.0 if done and not game.stalled else GAMMA
        if done:
            game.reset()
            state = np.array(game.booleans(), np.float32)
        if step + 1 < LEARNING_STARTS or (step + 1) % TRAIN_EVERY:
            continue

        tree.set(np.arange(admitted, step + 1) % CAPACITY, highest)
        admitted = step + 1
        rows, weights = tree.sample()
        s, a, r, after, discount = (torch.from_numpy(x[rows]) for x in replay)
        with torch.no_grad():
            chosen = online.streams(after)[:, 1:].argmax(1, keepdim=True)
            wanted = torch.addcmul(r, discount, target.forward(after).gather(1, chosen).squeeze(1))
        q = online.forward(s).gather(1, a).squeeze(1)
        adam.zero_grad()
        (F.huber_loss(q, wanted, reduction="none") * torch.from_numpy(weights)).mean().backward()
        adam.step()
        priorities = (np.abs((q.detach() - wanted).numpy()) + 1e-6) ** ALPHA
        tree.set(rows, priorities)
        highest, updates = max(highest, float(priorities.max())), updates + 1
        if updates % TARGET_EVERY_UPDATES == 0:
            target.load_state_dict(online.state_dict())
    return {"steps": steps, "seconds": time.perf_counter() - start}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--steps", type=int, default=50_000)
    args = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    print(json.dumps(train(args.steps, args.seed)))


if __name__ == "__main__":
    main()
