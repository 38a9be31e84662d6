"""`python start.py site --preview`, which shows the last build on this computer."""

import mimetypes
import re
import socket
import subprocess
from http.client import HTTPConnection

import pytest
from support.website import SUB_PATH, serving

import start
from tools.website import folder, preview
from tools.website.programs import ROOT, BuildError

TYPES = {".js": "javascript", ".mjs": "javascript", ".css": "text/css", ".wasm": "application/wasm"}


@pytest.fixture
def built(tmp_path):
    for name in folder.RECORD, "index.html", *(f"a{extension}" for extension in TYPES):
        (tmp_path / name).write_text(name)
    return tmp_path


def fetch(port, path):
    connection = HTTPConnection("127.0.0.1", port)
    connection.request("GET", path)
    with connection.getresponse() as reply:
        return reply.headers["Content-Type"], reply.read().decode()


def test_the_computers_own_file_types_are_ignored(built, monkeypatch):
    for extension in TYPES:  # Python copies Windows' registry into this table.
        monkeypatch.setitem(mimetypes.types_map, extension, "text/plain")
        assert mimetypes.guess_type(f"a{extension}")[0] == "text/plain"
    with serving(built) as server:
        assert server.server_address[0] == "127.0.0.1"
        for extension, kind in TYPES.items():
            assert fetch(server.server_port, f"{SUB_PATH}/a{extension}")[0].endswith(kind)


def test_a_browser_that_drops_a_download_causes_no_error(built):
    ours, browsers = socket.socketpair()
    with ours, browsers:
        browsers.sendall(b"GET /a.js HTTP/1.0\r\n\r\n")
        browsers.close()
        answered = preview.Files(ours, ("127.0.0.1", 0), None, directory=built)
    assert answered.path == "/a.js"


def test_the_command_serves_the_folder_until_it_is_stopped(site_tools, built):
    builder = start.python_in(start.SITE_VENV), "-m", "tools.website"
    command = [*builder, "--preview", "0", "--into", built]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as process:
        try:
            port = re.search(r"http://127\.0\.0\.1:(\d+)/", process.stdout.readline())[1]
            assert fetch(int(port), "/") == ("text/html", "index.html")
        finally:
            process.terminate()


def test_a_folder_with_no_site_is_not_served(tmp_path):
    with pytest.raises(BuildError, match="There is no site in"):
        preview.serve(tmp_path, 0)


def test_a_port_that_is_taken_is_named(built):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(BuildError, match=f"Port {port} cannot be used"):
            preview.serve(built, port)
