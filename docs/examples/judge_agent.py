"""Judge your own agent on exactly the games that a snakeq policy is evaluated on. Replace `choose` with it."""

import json
import sys
from typing import Any
from urllib.request import Request, urlopen

SERVER = sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8080"
GAMES, DEAL = 100, {"width": 10, "height": 10, "seed": 1}
STEPS = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}


def choose(board: dict[str, Any]) -> str:
    """A stand-in for your model: the free neighbouring cell that is nearest to the food."""
    (x, y), (food_x, food_y) = board["snake"][0], board["food"]

    def cost(direction: str) -> tuple[bool, int]:
        next_x, next_y = x + STEPS[direction][0], y + STEPS[direction][1]
        free = 0 <= next_x < board["width"] and 0 <= next_y < board["height"] and [next_x, next_y] not in board["snake"]
        return not free, abs(food_x - next_x) + abs(food_y - next_y)

    return min(STEPS, key=cost)


def call(method: str, path: str, body: object = None) -> Any:
    with urlopen(Request(SERVER + path, json.dumps(body).encode(), method=method)) as reply:
        return json.loads(reply.read() or "null")


batch = call("POST", "/envs", {**DEAL, "count": GAMES, "evaluation": True, "boards": True, "reversal": "crash"})
path = f"/envs/{batch['id']}"
while "evaluation" not in batch:
    directions = [
        None if ended else choose(board) for board, ended in zip(batch["boards"], batch["outcomes"], strict=True)
    ]
    batch = call("POST", f"{path}/step", {"directions": directions})
call("DELETE", path)

classic = call("POST", "/policy/evaluate", {**DEAL, "games": GAMES, "policy": "classic"})
for name, result in (("yours", batch["evaluation"]), ("classic", classic)):
    low, high = result["mean_score_ci95"]
    print(f"{name}: mean score {result['mean_score']:.1f} (95% interval {low:.1f} to {high:.1f})")
