import warnings
from contextlib import closing

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode
from moviepy import VideoFileClip

import snakeq
from snakeq import render

ID = "snakeq/Snake-v0"
SMALL = {"width": 6, "height": 5}


@pytest.mark.parametrize("observation", ["flags", "rays", "spatial", "grid", "planes"])
@pytest.mark.parametrize("directions", [False, True])
def test_gymnasium_finds_no_fault(observation, directions):
    with gym.make(ID, observation=observation, directions=directions, render_mode="rgb_array") as env:
        with warnings.catch_warnings():
            warnings.simplefilter("error")
            check_env(env.unwrapped)


def assert_same(ours, reference):
    """Gymnasium's own vector env has wider numbers, which is all that may differ."""
    if isinstance(reference, dict):
        assert ours.keys() == reference.keys()
        for key in reference:
            assert_same(ours[key], reference[key])
    elif isinstance(reference, tuple):
        for mine, theirs in zip(ours, reference, strict=True):
            assert_same(mine, theirs)
    elif reference.dtype == object:
        assert data_equivalence(list(ours), list(reference), exact=True)
    else:
        np.testing.assert_array_equal(ours, reference)


@pytest.mark.parametrize("mode", list(AutoresetMode))
@pytest.mark.parametrize("observation", ["flags", "planes"])
def test_the_vector_env_gives_what_gymnasiums_own_does(mode, observation):
    settings = {**SMALL, "observation": observation}
    ours = gym.make_vec(ID, 5, autoreset_mode=mode, **settings)
    reference = gym.make_vec(ID, 5, "sync", {"autoreset_mode": mode}, **settings)
    with closing(ours), closing(reference):
        assert isinstance(ours, snakeq.SnakeVectorEnv)
        assert ours.metadata["autoreset_mode"] is mode
        assert (ours.observation_space, ours.action_space) == (reference.observation_space, reference.action_space)
        assert_same(ours.reset(seed=3), reference.reset(seed=3))
        ended = 0
        for actions in np.random.default_rng(0).integers(3, size=(100, 5)):
            step = ours.step(actions)
            assert_same(step, reference.step(actions))
            mask = step[2] | step[3]
            ended += mask.sum()
            if mode is AutoresetMode.DISABLED and mask.any():
                with pytest.raises(RuntimeError, match="reset_mask"):
                    ours.step(actions)
                assert_same(ours.reset(options={"reset_mask": mask}), reference.reset(options={"reset_mask": mask}))
        assert ended > 20
        seeds = [9, None, 2**60, None, 9]
        assert_same(ours.reset(seed=seeds), reference.reset(seed=seeds))


def test_a_later_step_leaves_earlier_arrays_alone():
    with closing(gym.make_vec(ID, 8, observation="planes", **SMALL)) as env:
        states, _ = env.reset(seed=1)
        kept = states.copy()
        later = env.step(np.zeros(8, int))[0]
        later[:] = 0
        np.testing.assert_array_equal(states, kept)


def test_record_video_writes_the_game(tmp_path):
    with gym.wrappers.RecordVideo(gym.make(ID, render_mode="rgb_array"), tmp_path / "videos") as env:
        env.reset(seed=1)
        moves = 1
        while not env.step(0)[2]:
            moves += 1
    with VideoFileClip(next((tmp_path / "videos").glob("*.mp4"))) as video:
        assert video.size == [20 * render.CELL] * 2
        assert video.duration == pytest.approx((moves + 1) / render.RENDER_FPS, abs=0.1)
        middle = 10 * render.CELL + render.CELL // 2
        np.testing.assert_allclose(video.get_frame(0)[middle, middle], render.HEAD, atol=25)


def test_the_vector_env_records_a_video(tmp_path):
    games = gym.make_vec(ID, 4, render_mode="rgb_array", **SMALL)
    with closing(gym.wrappers.vector.RecordVideo(games, tmp_path / "videos", video_length=3)) as env:
        env.reset(seed=1)
        for _ in range(5):
            env.step(np.ones(4, int))
    assert list((tmp_path / "videos").glob("*.mp4"))
