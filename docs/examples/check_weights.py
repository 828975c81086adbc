"""Check a snakeq server's import and exports against PyTorch and onnxruntime.

Every built-in policy is exported in both formats and loaded back. Random networks, and any
two-layer .pth files named on the command line, are imported. All Q-values must agree.
"""

import argparse
import io
import uuid
from itertools import pairwise
from pathlib import Path

import httpx
import onnxruntime
import safetensors.torch
import torch
from torch import nn

TOLERANCE = 1e-4
# Rounding in float32 grows with the values, and passes TOLERANCE for Q-values in the hundreds.
RELATIVE_TOLERANCE = 4e-6


def sequential(sizes: list[int]) -> nn.Sequential:
    modules: list[nn.Module] = []
    for inputs, outputs in pairwise(sizes):
        modules += [nn.Linear(inputs, outputs), nn.ReLU()]
    return nn.Sequential(*modules[:-1])


def random_states(rows: int, width: int) -> torch.Tensor:
    return torch.rand(rows, width).round()


def compare(http: httpx.Client, label: str, policy: str, states: torch.Tensor, q: torch.Tensor) -> None:
    results = http.post("/policy/act", json={"policy": policy, "states": states.tolist()}).json()["results"]
    gap = (torch.tensor([result["q_values"] for result in results]) - q).abs().max().item()
    print(f"{label}: largest difference {gap:.1e}")
    allowed = max(TOLERANCE, RELATIVE_TOLERANCE * q.abs().max().item())
    if not gap <= allowed:
        raise SystemExit(f"that is over {allowed:.1e}")


def check_exports(http: httpx.Client, policy: str, sizes: list[int]) -> None:
    model = sequential(sizes)
    model.load_state_dict(safetensors.torch.load(http.get(f"/policies/{policy}/weights").content))
    states = random_states(256, sizes[0])
    compare(http, f"{policy} to safetensors", policy, states, model(states))

    session = onnxruntime.InferenceSession(http.get(f"/policies/{policy}/weights?format=onnx").content)
    for rows in (1, 256):
        (q,) = session.run(["q_values"], {"state": states[:rows].numpy()})
        compare(http, f"{policy} to ONNX, batch {rows}", policy, states[:rows], torch.from_numpy(q))


def check_import(http: httpx.Client, label: str, file: bytes, model: nn.Module) -> None:
    policy = f"check-{uuid.uuid4().hex}"
    sizes = http.put(f"/policies/{policy}/weights", content=file).json()["sizes"]
    try:
        states = random_states(256, sizes[0])
        compare(http, f"import of {label}", policy, states, model(states))
    finally:
        http.delete(f"/policies/{policy}")


def check_random_network(http: httpx.Client, sizes: list[int]) -> None:
    model = sequential(sizes)
    pth = io.BytesIO()
    torch.save({"model": model.state_dict(), "epoch": 1}, pth)
    check_import(http, f"{sizes} as .pth", pth.getvalue(), model)
    check_import(http, f"{sizes} as .safetensors", safetensors.torch.save(model.state_dict()), model)


def check_file(http: httpx.Client, path: Path) -> None:
    tensors = list(torch.load(path, map_location="cpu", weights_only=True).values())
    hidden, inputs = tensors[0].shape
    model = sequential([inputs, hidden, 3])
    model.load_state_dict(dict(zip(model.state_dict(), tensors, strict=True)))
    check_import(http, str(path), path.read_bytes(), model)


def fail_on_problem(reply: httpx.Response) -> None:
    if reply.is_error:
        raise SystemExit(f"{reply.url}: {reply.read().decode()}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--server", default="http://localhost:8080")
    parser.add_argument("files", nargs="*", type=Path)
    args = parser.parse_args()

    torch.manual_seed(0)
    with httpx.Client(base_url=args.server, timeout=60, event_hooks={"response": [fail_on_problem]}) as http:
        for preset in http.get("/presets").json()["presets"]:
            sizes = http.get(f"/policies/{preset['name']}").json()["sizes"]
            check_exports(http, preset["name"], sizes)
            check_random_network(http, [sizes[0], 50, 50, 50, 7, 3])
        for path in args.files:
            check_file(http, path)


if __name__ == "__main__":
    main()
