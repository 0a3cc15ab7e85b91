"""Which requests are answered, and what the browser lets a page do."""

import ipaddress
import socket
from urllib.parse import urlsplit

MOST_BYTES, MOST_BYTES_WITH_PICTURE = 2_000_000, 8_100_000  # in a request

_NOTHING_ELSE = "default-src 'none'; base-uri 'none'; form-action 'none'"
POLICY = (
    f"{_NOTHING_ELSE}; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; frame-src 'self'; "
    "frame-ancestors 'none'"
)
# The library's pages have their scripts inline, so they run in a sandbox that can reach neither storage nor network.
VIEWER_POLICY = (
    f"{_NOTHING_ELSE}; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; sandbox allow-scripts; "
    "frame-ancestors 'self'"
)
HEADERS = {
    "Content-Security-Policy": POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


def is_own_host(header: str, bound: str) -> bool:
    """Whether a `Host` header names a server that is bound to this address.

    Another site can point a name of its own at this machine, and so get past the browser's rules. It cannot do that
    with a number, so a server that listens on every address takes any number.
    """
    try:
        name = urlsplit(f"//{header}").hostname or ""
    except ValueError:
        return False
    if not (address := as_address(bound)):
        return name == bound.lower()
    if address.is_unspecified:
        machine = socket.gethostname().lower()
        return bool(as_address(name)) or name in ("localhost", machine, f"{machine}.local")
    return as_address(name) == address or (address.is_loopback and name == "localhost")


def as_address(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name)
    except ValueError:
        return None
