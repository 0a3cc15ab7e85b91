"""Getting a phone to the server: this machine's network address, and a link as a QR code."""

import io
import ipaddress
import re
import socket

import click
import psutil
import segno

# The names of interfaces that lead to containers, virtual machines and tunnels, where no phone is.
VIRTUAL = re.compile(r"docker|br-|bridge|virbr|veth|vmnet|vmware|vbox|virtualbox|lx[cd]|u?tun|tap|wg|tailscale", re.I)


def network_addresses() -> list[str]:
    """The likeliest first. They come from the system's list of interfaces, so nothing is sent."""
    states, ranked = psutil.net_if_stats(), []
    for interface, entries in psutil.net_if_addrs().items():
        for address in (ipaddress.ip_address(entry.address) for entry in entries if entry.family == socket.AF_INET):
            if interface in states and states[interface].isup and not (address.is_loopback or address.is_link_local):
                is_at_home = str(address).startswith("192.168.")
                ranked.append((bool(VIRTUAL.match(interface)), not address.is_private, not is_at_home, str(address)))
    if not ranked:
        raise click.UsageError("this machine is on no network. Join the phone's Wi-Fi, or its hotspot.")
    return [address for *_, address in sorted(ranked)]


def qr_code(link: str, coloured: bool) -> str:
    """Its blocks are the light squares, as suits a dark terminal. With colours it suits any."""
    drawn = io.StringIO()
    segno.make_qr(link).terminal(drawn, compact=True)
    lines = drawn.getvalue().splitlines()
    return "\n".join(click.style(line, fg=(255, 255, 255), bg=(0, 0, 0)) if coloured else line for line in lines)
