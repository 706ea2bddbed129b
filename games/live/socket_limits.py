"""How many sockets one account or one address may hold in this process."""

from collections import Counter
from collections.abc import Hashable
from ipaddress import IPv6Address


class SocketLimit:
    def __init__(self, maximum: int) -> None:
        self.maximum = maximum
        self.held: Counter[Hashable] = Counter()

    def take(self, holder: Hashable) -> bool:
        if self.held[holder] >= self.maximum:
            return False
        self.held[holder] += 1
        return True

    def give_back(self, holder: Hashable) -> None:
        self.held[holder] -= 1
        if not self.held[holder]:
            del self.held[holder]


ACCOUNTS = SocketLimit(50)
ADDRESSES = SocketLimit(500)


def network_of(address: str) -> str:
    """With IPv6, one home has a whole /64."""
    if ":" not in address:
        return address
    parsed = IPv6Address(address)
    return str(parsed.ipv4_mapped) if parsed.ipv4_mapped else parsed.packed[:8].hex()
