"""The tests need a running server, which SNAKEQ_SERVER names. .ci/ecosystem starts one."""

import os

import pytest


def pytest_configure():
    if not os.environ.get("SNAKEQ_SERVER"):
        pytest.exit("start `snakeq serve`, and set SNAKEQ_SERVER to its URL")
