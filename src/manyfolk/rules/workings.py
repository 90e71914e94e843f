"""Sharing worked-out stats between sheets, wherever they are bound to come out the same."""

from manyfolk.content import Content, remembered
from manyfolk.rules.body import Body
from manyfolk.rules.items import ItemFacts

Stats = dict[str, int]
_Facing = tuple[frozenset[str], ItemFacts | None]
_SKILL_OF_ITEM = ("item.skill", "missile.skill", "melded.skill")
_PROTECTION = ("resists.", "immune.", "vulnerable.", "share.")


class Workings:
    """The stats found so far for one creature, as it is."""

    __slots__ = ("_by_facing", "body", "faced", "facts", "plain")

    def __init__(self, body: Body, facts: dict[str, int]) -> None:
        self.body, self.facts = body, facts
        self.faced = _faced(body.content)
        """The stats that may depend on what a sheet faces."""
        self.plain: Stats = {}
        """All the others."""
        self._by_facing: dict[_Facing, Stats] = {}

    def toward(self, tags: frozenset[str], item: ItemFacts | None) -> Stats:
        """One for all the facings that no formula or bonus can tell apart."""
        return self._by_facing.setdefault((tags & self.body.telling_tags, item), {})

    def carry_over(self, earlier: "Workings") -> None:
        """Start with whatever cannot have changed since the creature's last sheet."""
        stale = _stale(earlier, self)
        self.plain = _without(earlier.plain, stale)
        self._by_facing = {
            facing: _without(stats, stale)
            for facing, stats in earlier._by_facing.items()
            if facing[1] in (None, self.body.weapon)
        }


def _without(stats: Stats, stale: set[str]) -> Stats:
    return {name: value for name, value in stats.items() if name not in stale}


def _stale(earlier: Workings, later: Workings) -> set[str]:
    changed = {name for name, _ in earlier.facts.items() ^ later.facts.items()}
    if any(name.startswith("skill.") for name in changed):
        changed.update(_SKILL_OF_ITEM)
    if later.body is not earlier.body:
        changed.update(_differences(earlier.body, later.body))
    fed = later.body.content.stats_fed
    return changed.union(*[fed[name] for name in changed if name in fed])


def _differences(old: Body, new: Body) -> list[str]:
    return [
        *_PROTECTION,
        *(["melded."] if old.melded_items != new.melded_items else []),
        *(old.flags ^ new.flags),
        *(old.terms.keys() - new.terms.keys()),
        *[stat for stat, terms in new.terms.items() if terms != old.terms.get(stat)],
    ]


@remembered
def _faced(content: Content) -> frozenset[str]:
    fed = content.stats_fed
    return frozenset().union(*(fed.get(each, ()) for each in ("using.", "item.", "missile.")))
