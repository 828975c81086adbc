"""Pictures of boards, for recording videos."""

import numpy as np
from numpy.typing import NDArray

from snakeq.batch import Board

Frame = NDArray[np.uint8]

RENDER_MODES = ["rgb_array"]
RENDER_FPS = 15

# Video encoders want each side to be a multiple of 16 pixels.
CELL = 16
MARGIN = 2
BACKGROUND, BODY, HEAD, FOOD = (22, 27, 34), (46, 160, 67), (126, 231, 135), (248, 81, 73)


def checked(render_mode: str | None) -> str | None:
    if render_mode is not None and render_mode not in RENDER_MODES:
        raise ValueError(f"render_mode is {render_mode!r}; it must be 'rgb_array' or None")
    return render_mode


def draw(board: Board) -> Frame:
    frame = np.empty((board["height"] * CELL, board["width"] * CELL, 3), np.uint8)
    frame[:] = BACKGROUND

    def fill(first: list[int], second: list[int], colour: tuple[int, int, int]) -> None:
        """Paint two neighbouring cells and the gap between them, so that the body's path shows."""
        (left, right), (top, bottom) = sorted((first[0], second[0])), sorted((first[1], second[1]))
        rows = slice(top * CELL + MARGIN, (bottom + 1) * CELL - MARGIN)
        frame[rows, left * CELL + MARGIN : (right + 1) * CELL - MARGIN] = colour

    snake = board["snake"]
    for cell, following in zip(snake, snake[1:], strict=False):
        fill(cell, following, BODY)
    fill(snake[0], snake[0], HEAD)
    if board["food"] is not None:
        fill(board["food"], board["food"], FOOD)
    return frame
