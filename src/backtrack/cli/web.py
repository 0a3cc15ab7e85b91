"""What `backtrack web` does: it listens, says where, and serves until it is interrupted."""

import contextlib
import errno
import logging
import os
import signal
import socket
import subprocess
import sys
import threading
import webbrowser
from collections.abc import Iterator, Mapping

import click

from backtrack import jit
from backtrack.cli import interrupt
from backtrack.cli.output import notice, write
from backtrack.web import guards, jobs
from backtrack.web.app import Site, serving
from backtrack.web.page import Page
from backtrack.wording import printable


def serve(pages: Mapping[str, Page], host: str, port: int, opens: bool) -> None:
    if hasattr(signal, "SIGPIPE"):
        signal.signal(signal.SIGPIPE, signal.SIG_IGN)  # A browser may hang up at any time.
    logging.getLogger("backtrack").addFilter(jobs.divert_notice)
    listener = listen(host, port)
    with compiling_in_background(), serving(Site(pages, host), listener):
        address = announce(host, listener.getsockname()[1])
        if opens:  # A browser in the terminal would not return.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        while not interrupt.requested.wait(jobs.TICK):
            pass
    if jit.compiling.is_under_way():
        os._exit(interrupt.exit_status)
    interrupt.exit_with(0)


@contextlib.contextmanager
def compiling_in_background() -> Iterator[None]:
    """Run `backtrack compile` in a child process during the block. On a thread, it would hold up every request."""
    argv = [sys.executable, "-P", "-m", "backtrack", "compile", "--background"]
    with subprocess.Popen(argv, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as child:
        try:
            with jit.using(is_another_compiling=lambda: child.poll() is None):
                yield
        finally:
            child.kill()


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:  # A name that cannot be encoded is a TypeError.
        number = getattr(error, "errno", None) or 0
        cause = os.strerror(number) if number > 0 else "there is no such address"
        advice = "It may be running already; if not, give another --port." if number == errno.EADDRINUSE else ""
        raise click.UsageError(printable(f"cannot listen on {host}, port {port}: {cause}. {advice}".strip())) from None


def announce(host: str, port: int) -> str:
    """Print the address for this machine's browser, and return it."""
    bound = guards.as_address(host)
    everywhere = bool(bound and bound.is_unspecified)
    name = ("::1" if ":" in host else "127.0.0.1") if everywhere else host
    address = f"http://[{name}]:{port}/" if ":" in name else f"http://{name}:{port}/"
    write(f"{address}\n")
    if host not in ("127.0.0.1", "::1", "localhost"):
        notice("Warning: there is no login. Anyone who can reach this address can run searches on this machine.")
    if everywhere:
        notice(f"Others open http://{socket.gethostname()}:{port}/, or the same with this machine's network address.")
    notice("Press Ctrl-C to stop.")
    return address
