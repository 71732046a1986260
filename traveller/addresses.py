"""The addresses at which players reach a server."""

import re
from ipaddress import ip_address

import ifaddr
from django.core.exceptions import ImproperlyConfigured

LOOPBACK_HOSTS = ("localhost", "127.0.0.1", "[::1]")
EVERY_INTERFACE = ("0.0.0.0", "::")
ORIGIN = re.compile(r"https?://([a-z0-9.-]+|\[[0-9a-f:]+\])(:[0-9]+)?")


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def http_url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def lan_url(host: str, port: int) -> str:
    """Where other machines find a server that listens on every interface, if it does."""
    if host not in EVERY_INTERFACE:
        return ""
    own = (ip_address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str))
    usable = [str(address) for address in own if not (address.is_loopback or address.is_link_local)]
    # Container bridges take 172.x addresses, and home and club routers hardly ever do.
    return http_url(min(usable, key=lambda address: address.startswith("172.")), port) if usable else ""


def public_url(given: str, variable: str = "TRAVELLER_URL") -> str:
    """The address as a browser would write it in an Origin header."""
    if not given:
        return ""
    url = given.strip().lower().removesuffix("/")
    if not ORIGIN.fullmatch(url):
        raise ImproperlyConfigured(
            f"{variable} is {given!r}. Give a scheme and a host with no path, such as https://games.example.org."
        )
    return url.removesuffix(":443" if url.startswith("https:") else ":80")
