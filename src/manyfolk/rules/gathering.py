"""Which traits hold for a creature, gathered stage by stage."""

from collections.abc import Callable, Iterable, Iterator

from manyfolk.content import Content, remembered, remembered_lately
from manyfolk.content.items import ItemKind
from manyfolk.content.traits import Trait, Traits
from manyfolk.content.variables import OWN_FIGURES, word
from manyfolk.dice import Formula
from manyfolk.rules.body import Body, Source, melded_slots, weapon_among
from manyfolk.rules.creature import Creature
from manyfolk.rules.items import ItemFacts, item_figure

# Most changes to a creature leave it with traits that it, or another, has had before.
_shared_body = remembered_lately(512)(Body)
EVERYONE = _EVERY_HERO, _EVERY_MONSTER = Source("every hero"), Source("every monster")


def gather(
    content: Content,
    creature: Creature,
    worn: tuple[ItemFacts, ...],
    facts: dict[str, int],
    mutation_cap: Callable[[Body], int],
) -> Body:
    """`facts` is brought up to date with what has melded, and with the mutations that work."""
    return _Gathering(content, creature, worn, facts).finish(mutation_cap)


class _Gathering:
    """The traits so far, and the scope of the next one's `when`."""

    def __init__(
        self,
        content: Content,
        creature: Creature,
        worn: tuple[ItemFacts, ...],
        facts: dict[str, int],
    ) -> None:
        self.content, self.creature, self.worn, self.facts = content, creature, worn, facts
        self.held: list[tuple[Source, Trait]] = []
        self.mutations: dict[str, int] = {}
        self.innate: dict[str, int] = {}
        self.flags: frozenset[str] = frozenset()
        self.melded: list[ItemFacts] = []
        self.weapon = weapon_among(content, worn)
        self.source = _EVERY_HERO

    def __getitem__(self, name: str) -> int:
        if name in self.facts:
            return self.facts[name]
        prefix, _, rest = name.partition(".")
        if prefix == "item":
            return item_figure(self.source.item or self.weapon, rest, self.facts)
        if prefix == "melded":
            return sum(item_figure(item, rest, self.facts) for item in self.melded)
        return self.source.rank if name == "rank" else 0

    def finish(self, mutation_cap: Callable[[Body], int]) -> Body:
        for source, traits in _nature(self.content, self.creature):
            self._add(source, traits.values())
        self._add_gear()
        self._add_mutations(mutation_cap(self._body()) if self.creature.mutations else 0)
        self._add_flags()
        return self._body()

    def _body(self) -> Body:
        return _shared_body(
            self.content,
            self.creature.monster,
            tuple(self.held),
            self.worn,
            self.flags,
            tuple(self.mutations.items()),
            tuple(self.innate.items()),
        )

    def _add(self, source: Source, traits: Iterable[Trait]) -> None:
        self.source = source
        for trait in traits:
            when = trait.when
            if not (when.constant or when.value(self)):
                continue
            self.held.append((source, trait))
            for mutation, formula in trait.mutations.items():
                if level := max(self.innate.get(mutation, 0), formula.value(self)):
                    self.innate[mutation] = level

    def _add_gear(self) -> None:
        slots = melded_slots(self.held)
        if slots:
            self.melded = [each for each in self.worn if each.kind.slot in slots]
            self.weapon = None if self.weapon in self.melded else self.weapon
        for tag in (tag for each in self.melded for tag in each.tags):
            self.facts[f"wearing.{tag}"] -= 1
        for item in self.worn:
            if item.kind.slot not in slots:
                traits = _when_worn(self.content, item.kind, item.tags, item.qualities)
                self._add(Source(item.kind.name, item.plus, item), traits)

    def _add_mutations(self, cap: int) -> None:
        gained = self.creature.mutations
        for full_id in {**self.innate, **gained}:
            mutation, innate = self.content.mutations[full_id], self.innate.get(full_id, 0)
            level = min(mutation.levels, innate + gained.get(full_id, 0))
            if level := max(innate, level if mutation.physical else min(level, cap)):
                self.mutations[full_id] = self.facts[f"mutation.{word(full_id)}"] = level
                self._add(Source(mutation.name, level), mutation.traits.values())

    def _add_flags(self) -> None:
        lacking = {flag for _, trait in self.held for flag in trait.lacks}
        found: set[str] = set()
        for _, trait in self.held:  # grows as flags bring traits of their own
            for flag in trait.flags:
                if flag not in found and flag not in lacking:
                    found.add(flag)
                    if traits := (record := self.content.flag_named[flag]).traits:
                        self._add(Source(record.name), traits.values())
        self.flags = frozenset(found).difference(*[trait.lacks for _, trait in self.held])


def _nature(content: Content, creature: Creature) -> Iterator[tuple[Source, Traits]]:
    if creature.monster:
        monster = content.monsters[creature.monster]
        yield _EVERY_MONSTER, content.rulebook.monster_traits
        yield Source(monster.name), {"": monster.body, **monster.traits}
    if creature.species and creature.cls:
        species, cls = content.species[creature.species], content.classes[creature.cls]
        yield _EVERY_HERO, content.rulebook.hero_traits
        yield Source(species.name), species.traits
        if creature.variant:
            yield Source(species.name), species.variants[creature.variant].traits
        yield Source(cls.name), cls.traits
    for gift in map(content.gifts.__getitem__, creature.gifts):
        yield Source(gift.name), gift.traits
    if creature.patron:
        rank = content.rulebook.growth.piety_rank.value({"piety": creature.piety})
        patron = content.patrons[creature.patron]
        yield Source(patron.name, rank), patron.traits
    for status in map(content.statuses.__getitem__, creature.statuses):
        # A shape is a body, so what it resists does not stack with the body's own.
        yield Source(status.name, temporary=status.group is None), status.traits
    if creature.ground:
        terrain = content.terrain[creature.ground]
        yield Source(terrain.name), terrain.traits
    if creature.place:
        yield Source(content.floors[creature.place].name), content.floors[creature.place].traits


def item_traits(content: Content, kind: ItemKind, qualities: Iterable[str]) -> list[Trait]:
    traits = [*kind.traits.values()]
    for quality in qualities:
        traits += content.qualities[quality].traits.values()
    return traits


@remembered
def _when_worn(
    content: Content, kind: ItemKind, tags: frozenset[str], qualities: tuple[str, ...]
) -> list[Trait]:
    """The rulebook's traits for worn items, less those ruled out by its tags; then its own."""
    model = ItemFacts(kind, tags, 0, 0, 0, 0, 0)

    def may_hold(when: Formula) -> bool:
        named = (name for name in when.variables if name.startswith("item."))
        known = {name: model.read(name[5:]) for name in named if name[5:] not in OWN_FIGURES}
        return when.bind(known, tuple(n for n in when.variables if n not in known)).constant != 0

    usual = [trait for trait in content.rulebook.item_traits.values() if may_hold(trait.when)]
    return usual + item_traits(content, kind, qualities)
