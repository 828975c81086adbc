"""Write the tiny files that the importer's tests read, with real PyTorch.

Run it from anywhere. good/expected.json gets PyTorch's own Q-values for each good file.
"""

import copy
import json
from collections import OrderedDict, deque
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import save_file
from torch import nn

GOOD = Path(__file__).parent / "good"
BAD = Path(__file__).parent / "bad"
FLAGS = 11

State = dict[str, torch.Tensor]


def network(names: str, *sizes: int, bias: bool = True) -> nn.Sequential:
    modules: OrderedDict[str, nn.Module] = OrderedDict()
    for name, inputs, outputs in zip(names.split(), sizes[:-1], sizes[1:], strict=True):
        modules[name] = nn.Linear(inputs, outputs, bias=bias)
        modules[f"{name}_relu"] = nn.ReLU()
    modules.popitem()
    return nn.Sequential(modules)


def tutorial() -> nn.Sequential:
    return network("linear1 linear2", FLAGS, 8, 3)


def prefixed(prefix: str, model: nn.Module) -> State:
    return {f"{prefix}.{name}": value for name, value in model.state_dict().items()}


def checkpoint(model: nn.Module) -> dict[str, object]:
    optimizer = torch.optim.Adam(model.parameters())
    model(torch.rand(2, FLAGS)).sum().backward()
    optimizer.step()
    return {
        "target_net": tutorial().state_dict(),
        "model_state_dict": model.state_dict(),
        "optimizer_state_dict": optimizer.state_dict(),
        "losses": torch.ones(4),
        "record": np.int64(59),
        "scores": np.arange(4.0),
        "memory": deque([(1, 2.5, None, b"x", {3})], maxlen=9),
    }


def views(model: nn.Module) -> State:
    """The state dict as transposed views of one shared storage."""
    state = model.state_dict()
    flat = torch.cat([value.t().flatten() for value in state.values()])
    parts = flat.split([value.numel() for value in state.values()])
    return {name: part.view(value.t().shape).t() for (name, value), part in zip(state.items(), parts, strict=True)}


def write_good() -> None:
    models: dict[str, nn.Module] = {}

    def path(name: str, model: nn.Module) -> Path:
        models[name] = model
        return GOOD / name

    model = tutorial()
    torch.save(model.state_dict(), path("tutorial.pth", model))
    torch.save(dict(model.named_parameters()), path("parameters.pth", model))
    torch.save(views(model), path("views.pth", model))
    torch.save(dict(reversed(model.state_dict().items())), path("reversed.pth", model))
    pair = prefixed("q_net", model) | prefixed("q_net_target", tutorial())
    save_file(pair, path("pair.safetensors", model))

    model = tutorial()
    saved = checkpoint(model)
    torch.save(saved, path("checkpoint.pth", model))
    torch.save(saved, path("protocol4.pth", model), pickle_protocol=4)
    torch.save(saved, path("legacy.pth", model), _use_new_zipfile_serialization=False)

    for kind in ("float64", "float16", "bfloat16"):
        model = tutorial().to(getattr(torch, kind))
        torch.save(model.state_dict(), path(f"{kind}.pth", model))
        save_file(model.state_dict(), path(f"{kind}.safetensors", model))

    model = network("only", FLAGS, 3)
    torch.save(model[0].state_dict(), path("single.pth", model))
    model = network("a b", FLAGS, 8, 3, bias=False)
    torch.save(model.state_dict(), path("no_bias.pth", model))
    model = network("stem up across head", FLAGS, 8, 8, 8, 3)
    torch.save(model.state_dict(), path("unnumbered.pth", model))
    save_file(model.state_dict(), BAD / "unnumbered.safetensors")
    model = network("input fc9 fc10 head", FLAGS, 8, 8, 8, 3)
    save_file(model.state_dict(), path("numbered.safetensors", model))
    torch.save(dict(sorted(model.state_dict().items())), path("sorted.pth", model))

    state = torch.linspace(-1, 1, FLAGS)
    expected = {name: copy.deepcopy(m).float()(state).tolist() for name, m in models.items()}
    reference = {"state": state.tolist(), "q_values": expected}
    (GOOD / "expected.json").write_text(json.dumps(reference, indent=1) + "\n")


def write_bad() -> None:
    torch.save(tutorial(), BAD / "module.pth")
    torch.save(network("a b", 12, 4, 3).state_dict(), BAD / "inputs.pth")
    torch.save(network("a b", FLAGS, 5, 4).state_dict(), BAD / "outputs.pth")
    torch.save({"a": tutorial().state_dict(), "b": tutorial().state_dict()}, BAD / "two.pth")
    dueling = tutorial().state_dict() | prefixed("value", nn.Linear(8, 1))
    torch.save(dueling, BAD / "dueling.pth")
    normalised = tutorial().state_dict() | prefixed("norm", nn.BatchNorm1d(8, affine=False))
    torch.save(normalised, BAD / "batch_norm.pth")
    torch.save({"weight": torch.ones(3, FLAGS, dtype=torch.int8)}, BAD / "integers.pth")
    torch.save({"weight": torch.full((3, FLAGS), torch.nan)}, BAD / "nan.pth")
    save_file({"weight": torch.full((3, FLAGS), torch.inf).half()}, BAD / "infinite.safetensors")
    save_file(tutorial().state_dict(), BAD / "mislabelled.safetensors", {"observation": "rays"})
    torch.save(tutorial().state_dict() | {"input_mean": torch.ones(FLAGS)}, BAD / "buffer.pth")
    one, wide = torch.ones(1, 1), 1_000_000_000
    torch.save({"a.weight": one.expand(wide, FLAGS), "b.weight": one.expand(3, wide)}, BAD / "huge.pth")


if __name__ == "__main__":
    torch.manual_seed(0)
    GOOD.mkdir(exist_ok=True)
    BAD.mkdir(exist_ok=True)
    write_good()
    write_bad()
