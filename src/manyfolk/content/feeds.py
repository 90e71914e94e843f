"""Which variables feed which stats, by any trait of any record."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from manyfolk.content.catalogue import Content
from manyfolk.content.drafts import RULEBOOK
from manyfolk.content.lines import KeyPath
from manyfolk.content.traits import Traits

Place = tuple[str, str, KeyPath]  # a kind, an id and a path in that record


def feeds(content: Content) -> Iterator[tuple[str, str, Place]]:
    """A stat, a variable that it reads, and where. A bonus reads `using.` each of its tags."""
    for name, stat in content.stat_named.items():
        for key, formula in (("start", stat.start), ("finish", stat.finish)):
            for variable in formula.variables if formula else ():
                yield name, variable, ("stats", stat.id, (key,))
    for (kind, full_id, path), traits in _all_traits(content):
        for key, trait in traits.items():
            for name, formula, toward in trait.terms:
                for variable in (*formula.variables, *(f"using.{tag}" for tag in toward)):
                    yield name, variable, (kind, full_id, (*path, key, "stats", name))


def stats_fed(content: Content) -> dict[str, frozenset[str]]:
    """The stats must hold no cycle."""
    readers: dict[str, set[str]] = defaultdict(set)
    for stat, variable, _ in feeds(content):
        readers[variable].add(stat)
        readers["".join(variable.partition(".")[:2])].add(stat)

    @cache
    def reach(variable: str) -> frozenset[str]:
        near = readers.get(variable, ())
        return frozenset(near).union(*map(reach, near))

    return {variable: reach(variable) for variable in readers}


def _all_traits(content: Content) -> Iterator[tuple[Place, Traits]]:
    for key in ("hero_traits", "monster_traits", "item_traits") if content.rulebook else ():
        yield ("rulebook", RULEBOOK, (key,)), getattr(content.rulebook, key)
    for kind, record in content.records():
        yield (kind, record.id, ("traits",)), vars(record).get("traits", {})
    for species in content.species.values():
        for key, variant in species.variants.items():
            yield ("species", species.id, ("variants", key, "traits")), variant.traits
