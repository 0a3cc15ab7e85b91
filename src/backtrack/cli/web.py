"""What `backtrack web` does: it listens, says where, and serves until it is interrupted."""

import contextlib
import errno
import ipaddress
import logging
import os
import signal
import socket
import subprocess
import sys
import threading
import webbrowser
from collections.abc import Iterator, Mapping, Sequence

import click

from backtrack import jit
from backtrack.cli import interrupt, phone
from backtrack.cli.output import notice, write
from backtrack.web import guards, jobs
from backtrack.web.app import Site, serving
from backtrack.web.page import Page
from backtrack.web.secret import PARAMETER, behind_secret, new_secret
from backtrack.wording import Listed, printable


def serve(pages: Mapping[str, Page], host: str | None, port: int, opens: bool, for_phone: bool) -> None:
    if hasattr(signal, "SIGPIPE"):
        signal.signal(signal.SIGPIPE, signal.SIG_IGN)  # A browser may hang up at any time.
    logging.getLogger("backtrack").addFilter(jobs.divert_notice)
    host, *other_hosts = phone.network_addresses() if for_phone and not host else [host or "127.0.0.1"]
    listener = listen(host, port)
    bound, port = listener.getsockname()[:2]
    site, secret = Site(pages, host), None if ipaddress.ip_address(bound).is_loopback else new_secret()
    if for_phone and (not secret or ipaddress.ip_address(bound).is_unspecified):
        raise click.UsageError(printable(f"a phone cannot open {host}. Leave out --host, or give a network address."))
    if secret:
        site.app.wsgi_app = behind_secret(site.app.wsgi_app, secret, port)  # type: ignore[method-assign,assignment]
    with compiling_in_background(), serving(site, listener):
        address = announce(host, port, secret)
        if for_phone:
            show_to_phone(address, other_hosts)
        notice("Press Ctrl-C to stop.")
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


def announce(host: str, port: int, secret: str | None) -> str:
    """Print the link for this machine's browser, and return it."""
    bound = guards.as_address(host)
    everywhere = bool(bound and bound.is_unspecified)
    address = link(("::1" if ":" in host else "127.0.0.1") if everywhere else host, port, secret)
    write(f"{address}\n")
    if secret:
        notice("Anyone with this link can run searches on this machine. The connection is not encrypted.")
    if everywhere:
        others = link(socket.gethostname(), port, secret)
        notice(f"Others open {others}, or the same with this machine's network address.")
    return address


def link(host: str, port: int, secret: str | None) -> str:
    name = f"[{host}]" if ":" in host else host
    return f"http://{name}:{port}/" + (f"?{PARAMETER}={secret}" if secret else "")


def show_to_phone(address: str, other_hosts: Sequence[str]) -> None:
    write(phone.qr_code(address, coloured=sys.stdout.isatty()) + "\n")
    notice("Scan the code with a phone that is on the same network.")
    if other_hosts:
        notice(f"If the phone cannot connect, add --host with {Listed(other_hosts):or}.")
