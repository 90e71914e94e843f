"""How resistances combine: the best permanent share, times a temporary one, times a weakness."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from math import prod
from typing import NamedTuple

from manyfolk.content import Content
from manyfolk.content.shares import Share

_IMMUNE = Share.parse("0")
_ORDER = ("weak", "temporary", "permanent")  # each share rounds down, so the order matters


class Protection(NamedTuple):
    shares: tuple[Share, ...] = ()

    @property
    def mean(self) -> float:
        return prod(share.mean for share in self.shares)

    @property
    def resists(self) -> bool:
        return any(share.mean < 1 for share in self.shares)

    @property
    def immune(self) -> bool:
        return self.mean == 0


def protections(
    content: Content, given: Iterable[tuple[bool, Mapping[str, Share | str]]]
) -> dict[str, Protection]:
    """From each trait's resistances, and whether that trait is temporary."""
    found: dict[str, dict[str, list[Share]]] = defaultdict(lambda: defaultdict(list))
    for temporary, resists in given:
        for element, resistance in resists.items():
            if share := share_of(content, element, resistance):
                group = "weak" if share.mean > 1 else "temporary" if temporary else "permanent"
                found[element][group].append(share)
    result = {
        element: Protection(tuple(_strongest(groups[each]) for each in _ORDER if each in groups))
        for element, groups in found.items()
    }
    for record in content.elements.values() if result else ():
        if record.resisted_as and record.resisted_as in result:
            result[record.id] = result[record.resisted_as]
    return result


def _strongest(shares: list[Share]) -> Share:
    return max(shares, key=lambda share: abs(share.mean - 1))


def share_of(content: Content, element_id: str, resistance: Share | str) -> Share | None:
    """None if the element cannot be resisted in this way."""
    element = content.elements[element_id]
    if isinstance(resistance, Share):
        return resistance
    if resistance == "vulnerable":
        return element.vulnerable or content.rulebook.combat.vulnerable
    return _IMMUNE if resistance == "immune" else element.resistant
