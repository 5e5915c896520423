"""The server's guards and limits, and the command that starts it."""

import http.client
import io
import signal
import socket
import subprocess
import sys
import threading
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np
import pytest
from PIL import Image

import anahori
from anahori.files.writing import encode
from anahori.render.player.codec import pack, unpack
from anahori.studio.jobs import LARGEST_BODY, Jobs
from anahori.studio.server import Studio
from anahori.system.reporting import listener
from support import CASES

LARGE_JSON = b'{"format": "anahori-maze", "version": 1, "height": 4000, "width": 5000}'


def npy_of(shape):
    buffer = io.BytesIO()
    np.save(buffer, np.ones(shape, bool))
    return buffer.getvalue()


def connect(url):
    return http.client.HTTPConnection(urlsplit(url).netloc, timeout=90)


def send(url, path, body=None, headers=()):
    connection = connect(url)
    try:
        connection.request("GET" if body is None else "POST", path, body, dict(headers))
        response = connection.getresponse()
        return response.status, response.read()
    finally:
        connection.close()


def ask_for_maze(url, source):
    status, body = send(url, "/api/maze", pack({"source": source, "trace": False}))
    assert status == 200
    return unpack(body)


def recipe(**parts):
    usual = {"generator": "dig", "height": "9", "width": "9", "seed": "1", "options": {}}
    return {"recipe": usual | parts}


def upload(name, data):
    return {"file": {"name": name, "data": np.frombuffer(data, np.uint8)}, "options": {}}


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.test"},
        {"Host": "127.0.0.1.example.test"},
        {"Host": "example.test", "Origin": "http://example.test"},
        {"Origin": "http://example.test"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_a_foreign_host_or_origin_is_refused(url, headers):
    assert send(url, "/", headers=headers)[0] == 403
    assert send(url, "/api/menus", pack({}), headers)[0] == 403


def test_its_own_page_is_served_by_either_name(url):
    assert urlsplit(url).hostname == "127.0.0.1"
    headers = {"Host": "localhost:9000", "Origin": "http://localhost:9000"}
    assert send(url, "/api/menus", pack({}), headers)[0] == 200


@pytest.mark.parametrize("path", ["/../app.py", "/player/codec.py", "/%2e%2e/jobs.py", "/api/maze"])
def test_only_the_pages_files_are_served(url, path):
    assert send(url, path)[0] == 404


def test_no_path_in_a_request_is_read(url):
    path = str(CASES / "reference.txt")
    assert "choose it in the page" in ask_for_maze(url, recipe(options={"mask": path}))["problem"]
    assert "without a file" in ask_for_maze(url, {"startupFile": path})["problem"]
    assert ask_for_maze(url, upload(path, b"S.G"))["maze"]["width"] == 3
    mask = upload(str(Path("written.txt").resolve()), b"##")["file"]
    assert "maze" in ask_for_maze(url, recipe(options={"mask": mask}))
    assert not Path("written.txt").exists()


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (recipe(height="30000", width="30000"), "past the limit of 10,000,000 tiles"),
        (recipe(height="9.5"), "`height` must be a whole number"),
        (recipe(seed="abc"), "`seed` must be a whole number"),
        (recipe(generator="nope"), "choose from dig"),
        (recipe(options={"size": "30000"}), "dig has no option 'size'"),
        (recipe(options={"braid": "2"}), "must be a number from 0 to 1"),
        (upload("empty.txt", b""), "empty"),
        (upload("big.pgm", b"P5 8000 8000 255 "), "8000×8000 is past"),
        (upload("huge.pgm", b"P5 30000 30000 255 "), "30000×30000 is past"),
        (upload("big.map", b"type octile\nheight 4000\nwidth 5000\nmap\n"), "4000×5000 is past"),
        (upload("big.json", LARGE_JSON), "4000×5000 is past"),
        (upload("big.npy", npy_of((4000, 5000))), "4000×5000 is past"),
        (upload("deep.json", b'{"format": "anahori-maze", "a": ' + b"[" * 100_000), "JSON"),
    ],
)
def test_bad_input_is_named(url, source, cause):
    assert cause in ask_for_maze(url, source)["problem"]


@pytest.mark.parametrize("tile", ["#", "█", "1,", '"1";', "1.000000e+00 "])
def test_text_is_refused_by_its_tiles_and_not_by_its_bytes(url, tile, monkeypatch):
    monkeypatch.setattr("anahori.studio.sources.BROWSER_TILES", 1000)
    row = (tile * 50 + "\n").encode()
    floor = {"options": {"floor": tile.strip('",; ')[0]}}
    assert ask_for_maze(url, upload("largest.txt", row * 20) | floor)["maze"]["height"] == 20
    assert "1,000 tiles" in ask_for_maze(url, upload("larger.txt", row * 21) | floor)["problem"]


def test_a_small_maze_is_not_refused_for_its_pixels_or_its_title(url):
    maze = anahori.generate(size=9, seed=1)
    picture = encode(maze, "large.png", scale=400)["large.png"]
    titled = b"height 3\n111111111\n000000000\n111111111\n"
    for source in upload("large.png", picture), upload("titled.txt", titled):
        assert ask_for_maze(url, source)["maze"]["width"] == 9


def test_a_picture_as_a_mask(url):
    buffer = io.BytesIO()
    Image.fromarray(np.array([[0, 255], [0, 0]], np.uint8)).save(buffer, "PNG")
    mask = upload("corner.png", buffer.getvalue())["file"]
    floor = ask_for_maze(url, recipe(options={"mask": mask}))["maze"]["floor"].reshape(9, 9)
    assert floor[[1, 1, 7], [1, 7, 7]].tolist() == [1, 0, 1]


@pytest.mark.parametrize("body", [b"", b"\xff" * 9, pack([]), pack({"maze": {"height": "x"}})])
def test_a_malformed_request_is_refused(url, body):
    assert send(url, "/api/search", body)[0] == 400


@pytest.mark.parametrize("depth", [400, 990, 1400, 100_000])
def test_deeply_nested_json_is_no_server_error(url, depth):
    nest = b"[" * depth + b"]" * depth
    request = b'{"trace": false, "source": {"recipe": %s}}' % nest
    assert send(url, "/api/maze", len(request).to_bytes(4, "little") + request)[0] == 400
    file = (
        b'{"format": "anahori-maze", "version": 1, "height": 1, "width": 2, "tiles": [".."],'
        b'"origin": {"method": "dig", "seed": 1, "options": {"mask": %s}}}' % nest
    )
    assert ask_for_maze(url, upload("deep.json", file)).keys() & {"maze", "problem"}


def test_a_stalled_upload_does_not_block_the_shutdown(caplog):
    with Studio(0, Jobs()).in_background() as url:
        connection = connect(url)
        connection.request("POST", "/api/maze", b"x", {"Content-Length": "1000"})
        assert send(url, "/api/menus", pack({}))[0] == 200
    assert connection.getresponse().status == 503
    connection.close()
    assert not caplog.records


def test_an_oversized_body_is_refused_before_it_is_sent(url):
    status, text = send(url, "/api/maze", b"", {"Content-Length": str(LARGEST_BODY + 1)})
    assert (status, b"100 MB" in text) == (413, True)


def test_an_oversized_body_of_unstated_length_is_refused(url, monkeypatch):
    monkeypatch.setattr("anahori.studio.app.LARGEST_BODY", 10)
    assert send(url, "/api/maze", iter([bytes(11)]))[0] == 413


def test_a_long_job_blocks_no_other_and_ends_when_its_client_leaves():
    began, ended = threading.Event(), threading.Event()

    class Endless(Jobs):
        def search(self, _):
            began.set()
            try:
                while not ended.wait(0.01):
                    listener().progress("Searching", 0, 1)
            finally:
                ended.set()

    with Studio(0, Endless()).in_background() as url:
        connection = connect(url)
        connection.request("POST", "/api/search", pack({}))
        assert began.wait(30)
        assert send(url, "/api/menus", pack({}))[0] == 200
        assert not ended.is_set()
        connection.close()
        assert ended.wait(30)


def test_a_taken_port_and_a_bad_file_each_get_one_line(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        status, _, error = cli("studio", "--port", port, "--no-browser")
    assert (status, error.count("\n")) == (2, 1)
    assert f"port {port}" in error
    status, _, error = cli("studio", "absent.txt", "--no-browser")
    assert (status, error.count("\n")) == (2, 1)


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_the_command_serves_its_file_until_ctrl_c():
    arguments = "studio", CASES / "reference.txt", "--port", "0", "--no-browser"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-m", "anahori", *arguments], **pipes) as process:
        try:
            maze = ask_for_maze(process.stdout.readline().strip(), {"startupFile": True})
        finally:
            process.send_signal(signal.SIGINT)
        _, error = process.communicate(timeout=90)
    assert (maze["maze"]["height"], maze["maze"]["width"]) == (13, 12)
    assert (process.returncode, error) == (130, "The studio is running. Ctrl-C stops it.\n")
