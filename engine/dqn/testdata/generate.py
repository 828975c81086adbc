"""Writes torch.json: what PyTorch makes of one batch under each of the trainer's options.

Adam's first step shows only the gradient's signs, so each case takes three on the same batch.
"""

import json
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional as F

INPUTS, HIDDEN, ROWS, GAMMA, LEARNING_RATE, UPDATES = 11, 4, 8, 0.9, 0.05, 3

OPTIONS: dict[str, dict[str, Any]] = {
    "plain": {},
    "double": {"double_dqn": True},
    "dueling": {"dueling": True},
    "huber": {"huber_delta": 0.5},
    "prioritized": {"priority_alpha": 0.6},
    "advantage": {"advantage_learning": 0.7},
    "clipped": {"max_grad_norm": 0.1},
    "soft": {"target_tau": 0.3, "target_every_updates": 1},
}


class Net(nn.Module):
    def __init__(self, layers: list[Tensor], dueling: bool) -> None:
        super().__init__()
        self.w1, self.b1, self.w2, self.b2 = (nn.Parameter(t.clone()) for t in layers)
        self.wv, self.bv = (nn.Parameter(t.mean(0, keepdim=True)) for t in layers[2:])
        self.dueling = dueling

    def forward(self, x: Tensor) -> Tensor:
        h = F.relu(F.linear(x, self.w1, self.b1))
        a = F.linear(h, self.w2, self.b2)
        return F.linear(h, self.wv, self.bv) + a - a.mean(1, keepdim=True) if self.dueling else a


def random_layers() -> list[Tensor]:
    return [(torch.rand(shape) * 200 - 90).round() / 128 for shape in [(HIDDEN, INPUTS), (HIDDEN,), (3, HIDDEN), (3,)]]


def main() -> None:
    torch.manual_seed(1)
    start, target_start = random_layers(), random_layers()
    states = torch.randint(2, (ROWS + 1, INPUTS)).float()
    actions = torch.randint(3, (ROWS, 1))
    rewards = torch.tensor([0.0, 1, 0, -1, 0, 0, 1, 0])  # The game's, scaled by 0.1.
    weights = torch.linspace(0.125, 1, ROWS)

    cases = {}
    for name, options in (OPTIONS | {"all": {k: v for o in OPTIONS.values() for k, v in o.items()}}).items():
        online, target = (Net(layers, options.get("dueling", False)) for layers in (start, target_start))
        adam = torch.optim.Adam(online.parameters(), lr=LEARNING_RATE)
        losses = []
        for _ in range(UPDATES):
            with torch.no_grad():
                chooser = online if options.get("double_dqn") else target
                value = target(states[1:]).gather(1, chooser(states[1:]).argmax(1, keepdim=True))[:, 0]
                now = target(states[:-1])
                gap = (now.max(1).values - now.gather(1, actions)[:, 0]).clamp(max=1)
                wanted = rewards + GAMMA * value * (rewards >= 0) - options.get("advantage_learning", 0) * gap
            q = online(states[:-1]).gather(1, actions)[:, 0]
            if "huber_delta" in options:
                each = F.huber_loss(q, wanted, reduction="none", delta=options["huber_delta"])
            else:
                each = F.mse_loss(q, wanted, reduction="none")
            loss = (each * weights if "priority_alpha" in options else each).mean()
            adam.zero_grad()
            loss.backward()
            if "max_grad_norm" in options:
                nn.utils.clip_grad_norm_(online.parameters(), options["max_grad_norm"])
            adam.step()
            losses.append(loss.item())
            with torch.no_grad():
                for behind, ahead in zip(target.parameters(), online.parameters(), strict=True):
                    behind.lerp_(ahead, options.get("target_tau", 0))
        cases[name] = {"settings": options, "losses": losses, "q": online(states).flatten().tolist()}

    def flat(layers: list[Tensor]) -> list[list[float]]:
        return [t.flatten().tolist() for t in layers]

    data = {
        "online": flat(start), "target": flat(target_start), "states": states.tolist(),
        "actions": actions.flatten().tolist(), "rewards": rewards.tolist(), "weights": weights.tolist(), "cases": cases,
    }
    Path(__file__).with_name("torch.json").write_text(json.dumps(data) + "\n")


if __name__ == "__main__":
    main()
