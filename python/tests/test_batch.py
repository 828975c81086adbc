import json
import os
import pickle
import socket
import threading
from contextlib import closing
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import urlsplit

import numpy as np
import pytest

from snakeq import Batch, SnakeqError
from snakeq.connection import Connection


def post(server, path, body):
    return json.loads(server.call("POST", path, body)[0])


def test_an_evaluation_gives_the_servers_own_summary():
    deal = {"width": 7, "height": 6, "seed": 11}
    with closing(Connection()) as server, Batch(20, evaluation=True, **deal) as batch:
        assert batch.summary() is None
        while not batch.last.outcomes.all():
            results = post(server, "/policy/act", {"policy": "classic", "states": batch.last.states.tolist()})[
                "results"
            ]
            batch.step([result["action_index"] for result in results])
        summary, want = batch.summary(), post(server, "/policy/evaluate", {"policy": "classic", "games": 20, **deal})
    for field in ("mean_score", "mean_score_ci95", "steps", "outcomes"):
        assert summary[field] == want[field]


@pytest.mark.parametrize("actions", [[0], [0, 3], [0, 256], [0, -1], [0, 0.5]])
def test_bad_actions_move_nothing(actions):
    with Batch(2) as batch:
        with pytest.raises((ValueError, SnakeqError), match="action"):
            batch.step(actions)
        assert batch.step([0.0, 0.0]).steps.tolist() == [1, 1]


def test_a_refusal_has_the_servers_words():
    with pytest.raises(SnakeqError, match="planes") as refusal:
        Batch(observation="pixels")
    assert pickle.loads(pickle.dumps(refusal.value)).status == 422


def test_a_reset_replaces_an_expired_batch():
    with Batch(2) as batch:
        first = batch.reset([1, 2]).states
        batch._connection.call("DELETE", batch._path)
        with pytest.raises(SnakeqError, match="expires"):
            batch.step([0, 0])
        np.testing.assert_array_equal(batch.reset([1, 2]).states, first)


def test_the_largest_count_arrives_whole():
    with Batch(4096, observation="planes", width=8, height=8) as batch:
        states = batch.step(np.zeros(4096, int)).states
    assert states.shape == (4096, 4, 8, 8)
    assert (states[:, 1, 4, 5] == 1).all()


def test_a_broken_stream_is_reported_and_opened_again():
    with Batch(2) as batch:
        batch.step([0, 0])
        batch._stream._socket.shutdown(socket.SHUT_RDWR)
        batch._stream._used = float("inf")  # however slow this test, the stream counts as fresh
        with pytest.raises(ConnectionError, match="no answer"):
            batch.step([0, 0])
        assert batch.step([0, 0]).steps.tolist() == [2, 2]


class ProxyWithoutUpgrades(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.calls.append(self.path.rpartition("/")[2])
        headers = {name: value for name, value in self.headers.items() if name not in ("Connection", "Upgrade")}
        with closing(HTTPConnection(urlsplit(os.environ["SNAKEQ_SERVER"]).netloc)) as server:
            server.request(self.command, self.path, self.rfile.read(int(self.headers["Content-Length"] or 0)), headers)
            reply = server.getresponse()
            self.send_response(reply.status)
            for header in reply.getheaders():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(reply.read())

    do_DELETE = do_POST


def test_behind_a_proxy_without_upgrades_each_step_is_a_request():
    with HTTPServer(("127.0.0.1", 0), ProxyWithoutUpgrades) as proxy:
        proxy.calls = []
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        settings = {"count": 2, "seed": 1, "directions": True}
        with Batch(server=f"127.0.0.1:{proxy.server_port}", **settings) as proxied, Batch(**settings) as direct:
            for moves in ([0, 2], [3, 1]):
                np.testing.assert_equal(tuple(proxied.step(moves)), tuple(direct.step(moves)))
            assert proxy.calls == ["envs", "stream?moves=directions", *["step?moves=directions"] * 2]
        proxy.shutdown()


class Proxy(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    replies = {
        "/prefix/chunked": b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n1\r\n4\r\n1\r\n2\r\n0\r\n\r\n",
        "/prefix/closing": b"HTTP/1.1 200 OK\r\nContent-Length: 2\r\nConnection: close\r\n\r\n42",
        "/prefix/cut": b"HTTP/1.1 200 OK\r\nContent-Length: 3\r\n\r\n42",
        "/prefix/moved": b"HTTP/1.1 301 Moved Permanently\r\nContent-Length: 0\r\n\r\n",
    }

    def do_GET(self):
        assert self.headers["Authorization"] == "Bearer secret"
        self.wfile.write(self.replies[self.path])
        self.close_connection = self.path in ("/prefix/closing", "/prefix/cut")


def test_a_proxys_replies_are_read_or_refused():
    with HTTPServer(("127.0.0.1", 0), Proxy) as proxy:
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        with closing(Connection(f"127.0.0.1:{proxy.server_port}/prefix/", "secret\n")) as connection:
            assert [connection.get(path) for path in ("/chunked", "/closing", "/chunked")] == [42] * 3
            with pytest.raises(ConnectionError, match="IncompleteRead"):
                connection.get("/cut")
            with pytest.raises(SnakeqError, match="301"):
                connection.get("/moved")
        proxy.shutdown()
