"""IP addresses, as opposed to versions, section numbers, enzyme codes and slices."""

import ipaddress
import re
from collections.abc import Iterator

from wellread.corpus.scrub.figures import Figure
from wellread.corpus.scrub.spans import Span
from wellread.readers.words import word_set

LARGEST_SECTION = 25  # With no cue, 12.3.1.25 is a section or a version.

_CUES = word_set("""
    ip ips ipv address addresses addr host hosts server servers dns gateway router proxy resolver
    login logged ping ssh client inet firewall subnet connection connect connected blocked
    http https
""")
_OCTET = r"(?:25[0-5]|2[0-4]\d|[01]?\d?\d)"
_V4 = re.compile(rf"(?<![0-9])(?<![0-9]\.){_OCTET}(?:\.{_OCTET}){{3}}(?!\.?[0-9])")
_HEX = "[0-9A-Fa-f]"
# Not a part of a longer run of groups, such as a key's fingerprint.
_V6 = re.compile(
    rf"(?<![0-9A-Za-z_.])(?<!\b{_HEX}{{4}}:)(?:{_HEX}{{0,4}}:(?:\r?\n(?={_HEX}{{1,4}}\b))?){{2,8}}"
    rf"(?:\d{{1,3}}(?:\.\d{{1,3}}){{3}}|{_HEX}{{1,4}}(?!:{_HEX}{{4}}\b)|(?<=::))(?![0-9A-Za-z_])"
)
_VERSION_HEAD = re.compile(r"[A-Za-z][-/]?\Z")
_PRODUCT = re.compile(r"[A-Z]\w{2,} \Z")  # as in Firefox 115.0.2.100
_VERSION_TAIL = re.compile(r"[A-Za-z]|[-+.](?:rc|dev|alpha|beta|post)")


def ipv4s_in(figure: Figure) -> list[Span]:
    if figure.text.count(".") < 3:
        return []
    return [part.span("ip") for part in figure.parts(_V4) if _is_ipv4(part)]


def _is_ipv4(figure: Figure) -> bool:
    written = figure.text.split(".")
    octets = list(map(int, written))
    if octets[0] in (0, 127, 255):  # "This network", loopback and masks are the same everywhere.
        return False
    if figure.is_something_else or _VERSION_TAIL.match(figure.after):
        return False
    if not _CUES.isdisjoint(figure.words[-5:]) or figure.next_word in _CUES:
        return True
    padded = list(map(str, octets)) != written  # 1.200.000.000
    if padded or octets[2:] == [0, 0] or _VERSION_HEAD.search(figure.before[-2:]):
        return False
    if figure.words[-1:] in (["from"], ["by"]) or octets[:2] == [10, 0]:
        return max(octets) > 9
    enzyme = octets[0] <= 7 and octets[1] <= 23
    release = octets[1] <= 20 and _PRODUCT.search(figure.before[-20:])
    return not (enzyme or release) and max(octets) > LARGEST_SECTION


def ipv6s_in(text: str) -> Iterator[Span]:
    for match in _V6.finditer(text):
        start, end = match.span()
        start += match[0][0] == ":" != match[0][1]  # The colon of a label.
        address = "".join(text[start:end].split())
        if _is_unlike_code(address) and _is_ipv6(address):
            yield Span(start, end, "ip")


def _is_unlike_code(address: str) -> bool:
    """Face::add, x[100::2] and 1:2:3:4:5:6:7:8 are all well-formed addresses."""
    groups = [group for group in address.split(":") if group]
    if not any(len(group) > 2 for group in groups) or not any(map(str.isdigit, address)):
        return False
    routed = len(groups[0]) == 4 and groups[0][0] in "23fF" and not "".join(groups).isdigit()
    return len(groups) > 2 or routed or "." in address


def _is_ipv6(address: str) -> bool:
    try:
        ipaddress.IPv6Address(address)
    except ValueError:
        return False
    return True
