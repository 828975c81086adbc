"""Write the tiny files that the importer's tests read, with real PyTorch.

Run it from anywhere. good/expected.json gets PyTorch's own Q-values for each good file.
"""

import copy
import io
import json
import zipfile
from collections import OrderedDict, deque
from pathlib import Path

import gymnasium as gym
import numpy as np
import torch
from safetensors.torch import save_file
from stable_baselines3 import DQN, PPO
from stable_baselines3.common.base_class import BaseAlgorithm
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


def arrays(model: nn.Module, *roles: str) -> dict[str, object]:
    """The state dict, with the tensors of those roles as NumPy arrays in Fortran's order."""
    state = model.state_dict()
    return {name: np.asfortranarray(value.numpy()) if name.endswith(roles) else value for name, value in state.items()}


class Spaces(gym.Env[object, object]):
    def __init__(self) -> None:
        self.observation_space = gym.spaces.Box(0, 1, (FLAGS,))
        self.action_space = gym.spaces.Discrete(3)


def save_agent(agent: BaseAlgorithm, path: Path) -> None:
    """Save as Stable-Baselines3 does, less the entries that describe the computer and its paths."""
    whole = io.BytesIO()
    agent.save(whole, exclude=["lr_schedule", "exploration_schedule", "clip_range"])
    with zipfile.ZipFile(whole) as source, zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as target:
        for name in source.namelist():
            if name != "system_info.txt":
                target.writestr(name, source.read(name))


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

    model = tutorial()
    torch.save(arrays(model, "bias"), path("numpy_bias.pth", model))
    torch.save(arrays(model, "bias", "weight"), path("numpy.pth", model), pickle_protocol=4)
    torch.save({"model": model, "state_dict": model.state_dict(), "loss": nn.MSELoss()}, path("and_module.pth", model))
    torch.save({"target": tutorial(), "online": model.state_dict()}, path("target_module.pth", model))
    torch.save({"target_net": model.state_dict()}, path("only_target.pth", model))
    records = {"n_games": torch.tensor(80), "mean_score": 3.5, "epsilon": torch.tensor(0.1), "hidden_size": 8}
    torch.save(model.state_dict() | records, path("records.pth", model))
    settings = {"activation": "ReLU", "reward_scale": 0.1, "scale": 20, "weight_decay": 0.0, "normalize": False}
    memory = [(np.zeros(FLAGS), torch.zeros(FLAGS))] * 100
    torch.save({"model": model.state_dict(), "config": settings, "memory": memory}, path("settings.pth", model))
    torch.serialization.set_crc32_options(False)
    torch.save(model.state_dict(), path("no_crc.pth", model))
    torch.serialization.set_crc32_options(True)

    # The attributes are named against the order in which the Sequential applies them.
    layers = [nn.Linear(FLAGS, 8), nn.Linear(8, 8), nn.Linear(8, 8), nn.Linear(8, 3)]
    model = nn.Sequential(*[module for layer in layers for module in (layer, nn.ReLU())][:-1])
    twice = nn.ModuleDict({"fc1": layers[0], "fc2": layers[2], "fc3": layers[1], "fc4": layers[3], "net": model})
    torch.save(twice.state_dict(), path("twice.pth", model))
    model = nn.Sequential(layers[0], nn.ReLU(), layers[1], nn.ReLU(), layers[1], nn.ReLU(), layers[3])
    torch.save(model.state_dict(), path("tied.pth", model))

    agent = DQN("MlpPolicy", Spaces(), buffer_size=1, policy_kwargs={"net_arch": [8, 8]})
    agent.q_net_target.load_state_dict({name: -value for name, value in agent.q_net.state_dict().items()})
    save_agent(agent, path("dqn.zip", agent.q_net.q_net))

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

    state = tutorial().state_dict()
    scalars = {"mean": torch.tensor(0.5), "std": torch.tensor(0.25)}
    torch.save(state | scalars, BAD / "scalars.pth")
    save_file(state | scalars, BAD / "scalars.safetensors")
    torch.save(state | {"temperature": torch.tensor(2.0)}, BAD / "temperature.pth")
    torch.save(state | {"std": 0.25}, BAD / "number.pth")
    torch.save(state | {"gain": np.ones(8)}, BAD / "array.pth")
    torch.save(state | {"linear1.bias": [0.5] * 8}, BAD / "list_bias.pth")
    torch.save(state | {"linear1.bias": torch.ones(8).to_sparse()}, BAD / "sparse_bias.pth")
    torch.save({"optimal_model": state | {"offsets": torch.ones(FLAGS)}}, BAD / "optimal.pth")
    torch.save({"model": state, "obs_rms": {"mean": np.ones(FLAGS)}}, BAD / "beside.pth")
    torch.save({"model": state, "config": {"activation": "tanh"}}, BAD / "activation.pth")
    torch.save({"model": tutorial(), "target": state}, BAD / "module_and_target.pth")
    torch.save(state | prefixed("target_head", nn.Linear(8, 1)), BAD / "target_head.pth")
    torch.save({"online": list(tutorial().parameters()), "target": state}, BAD / "list_and_target.pth")
    tanh = {"net_arch": [4], "activation_fn": nn.Tanh}
    save_agent(DQN("MlpPolicy", Spaces(), buffer_size=1, policy_kwargs=tanh), BAD / "tanh.zip")
    save_agent(PPO("MlpPolicy", Spaces(), policy_kwargs={"net_arch": [4]}), BAD / "ppo.zip")


if __name__ == "__main__":
    torch.manual_seed(0)
    GOOD.mkdir(exist_ok=True)
    BAD.mkdir(exist_ok=True)
    write_good()
    write_bad()
