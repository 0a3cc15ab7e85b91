import contextlib
import http.client
import os
import re
import signal
import socket
import subprocess
import time
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

import click
import cv2
import numpy as np
import psutil
import pytest

from backtrack.cli import phone, web
from tests.conftest import COMMAND


@contextlib.contextmanager
def started(*args, **environment):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*COMMAND, "web", "--port", "0", *args], env=os.environ | environment, **pipes) as server:
        try:
            yield server, server.stdout.readline().strip()
        finally:
            server.kill()


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


def has_ended(pid):
    with contextlib.suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] == "Z"
    return True


def test_it_opens_the_browser_and_ends_at_ctrl_c(tmp_path):
    (browser := tmp_path / "browser").write_text(f'#!/bin/sh\necho "$1" > {tmp_path}/opened\n')
    browser.chmod(0o700)
    (opened := tmp_path / "opened").touch()
    with started(BROWSER=str(browser), NUMBA_DISABLE_JIT="1") as (server, address):
        assert address.startswith("http://127.0.0.1:")
        assert eventually(lambda: opened.read_text() == f"{address}\n")
        server.send_signal(signal.SIGINT)
        assert (server.wait(30), server.stderr.read()) == (130, "Press Ctrl-C to stop.\n")


@pytest.mark.skipif(not Path("/proc/thread-self/children").exists(), reason="needs Linux's list of children")
def test_another_loopback_address_has_no_secret_and_the_compiler_ends_with_the_server(tmp_path):
    with started("--host", "127.0.0.2", "--no-open", NUMBA_CACHE_DIR=str(tmp_path)) as (server, address):
        assert re.fullmatch(r"http://127.0.0.2:\d+/", address)
        connection = http.client.HTTPConnection(urlsplit(address).netloc, timeout=30)
        connection.request("GET", "/")
        assert b"Scramble Squares" in connection.getresponse().read()
        (child,) = map(int, Path(f"/proc/{server.pid}/task/{server.pid}/children").read_text().split())
        assert eventually(lambda: os.getpriority(os.PRIO_PROCESS, child) >= 10)
    assert eventually(lambda: has_ended(child))


def test_a_port_that_is_taken():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(click.UsageError, match="another --port"):
        web.listen("127.0.0.1", taken.getsockname()[1])


@pytest.mark.parametrize(("host", "own"), [("0.0.0.0", "127.0.0.1"), ("::", "[::1]")])
def test_the_address_that_is_printed_for_every_address(host, own, capsys):
    assert web.announce(host, 8642, "abc") == f"http://{own}:8642/?key=abc"
    assert f"Others open http://{socket.gethostname()}:8642/?key=abc" in capsys.readouterr().err


def test_a_phone_gets_the_link_as_a_code_and_nobody_gets_in_without_it():
    try:
        own = phone.network_addresses()[0]
    except click.UsageError:
        pytest.skip("this machine is on no network")
    with started("--phone", NUMBA_DISABLE_JIT="1") as (server, address):
        link = urlsplit(address)
        assert link.hostname == own
        assert (
            scanned([server.stdout.readline().rstrip("\n") for _ in phone.qr_code(address, False).split("\n")])
            == address
        )
        for path, status in (("/", 403), (f"/?{link.query}", 200)):
            with contextlib.closing(http.client.HTTPConnection(link.netloc, timeout=30)) as connection:
                connection.request("GET", path)
                assert connection.getresponse().status == status


def scanned(lines):
    """What a camera reads from these lines on a dark terminal."""
    halves = [[character in lit for character in line] for line in lines for lit in ("█▀", "█▄")]
    return cv2.QRCodeDetector().detectAndDecode(np.kron(halves, np.full((8, 8), 255)).astype(np.uint8))[0]


def with_interfaces(monkeypatch, **addresses):
    entries = {name: [SimpleNamespace(family=socket.AF_INET, address=address)] for name, address in addresses.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(
        psutil, "net_if_stats", lambda: {name: SimpleNamespace(isup=name != "down") for name in entries}
    )


def test_the_wifi_comes_before_containers_and_tunnels(monkeypatch):
    with_interfaces(monkeypatch, lo="127.0.0.1", virbr0="192.168.122.1", down="192.168.0.2", wlan0="10.0.0.7")
    assert phone.network_addresses() == ["10.0.0.7", "192.168.122.1"]


def test_a_machine_on_no_network(monkeypatch):
    with_interfaces(monkeypatch, lo="127.0.0.1", eth0="169.254.3.4")
    with pytest.raises(click.UsageError, match="on no network"):
        phone.network_addresses()
