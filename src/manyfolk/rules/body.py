"""Which traits hold for a creature, gathered stage by stage."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cached_property
from typing import Any, NamedTuple

from manyfolk.content import Content, remembered
from manyfolk.content.items import ItemKind
from manyfolk.content.monsters import AttackMethod
from manyfolk.content.traits import Attack, Trait, Traits, Trigger
from manyfolk.content.variables import OWN_FIGURES, word
from manyfolk.dice import Formula
from manyfolk.rules.creature import Creature
from manyfolk.rules.items import Item, ItemFacts, facts_of
from manyfolk.rules.resistance import Protection, protections


class Source(NamedTuple):
    """What gives a trait."""

    name: str
    rank: int = 0
    item: ItemFacts | None = None
    temporary: bool = False


Term = tuple[Source, Formula, frozenset[str]]
"""One trait's part in one stat, and the tags that a thing must have for it to count."""


class Body:
    """The traits that hold, sorted for look-up. `Sheet` turns them into numbers."""

    def __init__(self, content: Content, creature: Creature, facts: dict[str, int]) -> None:
        self.content, self.facts, self.stats = content, facts, content.stat_named
        self.held: list[tuple[Source, Trait]] = []
        self.terms: dict[str, list[Term]] = defaultdict(list)
        self.mutations: dict[str, int] = {}
        """The level of each that works, innate or gained."""
        self.innate: dict[str, int] = {}
        self.flags: frozenset[str] = frozenset()
        self.weapon: ItemFacts | None = None
        self.melded: frozenset[str] = frozenset()
        kind = content.monsters.get(creature.monster or "")
        self.divisor = kind.divisor if kind else None
        """What its hit points are divided by for a breath, if not the element's figure."""
        self.habitat = kind.habitat if kind else None
        self.facings: dict[Hashable, Any] = {}
        """The first sheet made with each set of `telling_tags`, and each item and missile."""
        self._worn: list[ItemFacts] = []
        self._melded_items: list[ItemFacts] = []
        self._rank = 0
        self._item: ItemFacts | None = None

    def __getitem__(self, name: str) -> int:
        """The scope of a trait's `when`."""
        if name in self.facts:
            return self.facts[name]
        prefix, _, rest = name.partition(".")
        if prefix == "item":
            return self.item_figure(self._item or self.weapon, rest)
        if prefix == "melded":
            return sum(self.item_figure(item, rest) for item in self._melded_items)
        return self._rank if name == "rank" else 0

    def item_figure(self, item: ItemFacts | None, name: str) -> int:
        if item and name == "skill":
            return self.facts.get(f"skill.{word(item.kind.skill or '')}", 0)
        return item.read(name) if item else 0

    def fold(self, creature: Creature, mutation_cap: Callable[[], int]) -> None:
        worn = [(item, facts_of(self.content, item)) for item in creature.worn]
        self._worn = [facts for _, facts in worn]
        weapon_slot = self.content.rulebook.items.weapon_slot
        self.weapon = next((it for _, it in worn if it.kind.slot == weapon_slot), None)
        for source, traits in self._nature(creature):
            self._add(source, traits.values())
        self.melded = frozenset(slot for _, trait in self.held for slot in trait.melds)
        if weapon_slot in self.melded:
            self.weapon = None
        self._melded_items = [facts for _, facts in worn if facts.kind.slot in self.melded]
        for tag in (tag for each in self._melded_items for tag in each.tags):
            self.facts[f"wearing.{tag}"] -= 1
        for item, facts in worn:
            if facts.kind.slot not in self.melded:
                self._add_item(item, facts)
        self._add_mutations(creature, mutation_cap)
        self._add_flags()

    def _nature(self, creature: Creature) -> Iterator[tuple[Source, Traits]]:
        content = self.content
        if creature.monster:
            monster = content.monsters[creature.monster]
            yield Source("every monster"), content.rulebook.monster_traits
            yield Source(monster.name), {"": monster.body, **monster.traits}
        if creature.species and creature.cls:
            species, cls = content.species[creature.species], content.classes[creature.cls]
            yield Source("every hero"), content.rulebook.hero_traits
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

    def _add(self, source: Source, traits: Iterable[Trait]) -> None:
        self._rank, self._item = source.rank, source.item
        for trait in traits:
            when = trait.when
            if not (when.constant or when.value(self)):
                continue
            self.held.append((source, trait))
            for stat, formula, toward in trait.terms:
                self.terms[stat].append((source, formula, toward))
            for mutation, formula in trait.mutations.items():
                if level := max(self.innate.get(mutation, 0), formula.value(self)):
                    self.innate[mutation] = level

    def _add_item(self, item: Item, facts: ItemFacts) -> None:
        traits = _possible(self.content, facts.kind, facts.tags) + item_traits(self.content, item)
        self._add(Source(facts.kind.name, item.plus, facts), traits)

    def _add_mutations(self, creature: Creature, mutation_cap: Callable[[], int]) -> None:
        cap = mutation_cap() if creature.mutations else 0
        for full_id in {**self.innate, **creature.mutations}:
            mutation, innate = self.content.mutations[full_id], self.innate.get(full_id, 0)
            level = min(mutation.levels, innate + creature.mutations.get(full_id, 0))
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

    @cached_property
    def protections(self) -> dict[str, Protection]:
        return protections(
            self.content, ((source.temporary, trait.resists) for source, trait in self.held)
        )

    @cached_property
    def triggers(self) -> dict[str, list[tuple[Source, Trigger]]]:
        by_moment: dict[str, list[tuple[Source, Trigger]]] = {}
        for source, trait in self.held:
            for trigger in trait.triggers:
                by_moment.setdefault(trigger.on, []).append((source, trigger))
        return by_moment

    @cached_property
    def attacks(self) -> list[tuple[Source, Attack]]:
        return [(source, attack) for source, trait in self.held for attack in trait.attacks]

    @cached_property
    def methods(self) -> list[AttackMethod]:
        """How its attacks are delivered, from near and from afar."""
        methods = self.content.attack_methods
        near = [methods[attack.method] for _, attack in self.attacks]
        return near + [methods[each.afar] for each in near if each.afar]

    @cached_property
    def answers(self) -> bool:
        """Whether it has a passive attack."""
        return any(method.delivery == "passive" for method in self.methods)

    @cached_property
    def labels(self) -> dict[str, str]:
        """Each label's tone."""
        return {trait.label: trait.tone for _, trait in self.held if trait.label}

    @cached_property
    def powers(self) -> list[str]:
        return list(dict.fromkeys(power for _, trait in self.held for power in trait.powers))

    @cached_property
    def studies(self) -> frozenset[str]:
        return frozenset(tag for _, trait in self.held for tag in trait.studies)

    @cached_property
    def techniques(self) -> str | None:
        return next((t.techniques for _, t in reversed(self.held) if t.techniques), None)

    @cached_property
    def telling_tags(self) -> frozenset[str]:
        """Those that can change a stat: a bonus asks for them, or a formula reads them."""
        asked = (tag for _, trait in self.held for tags in trait.bonuses for tag in tags.split())
        return _read_of_facings(self.content).union(asked)

    @cached_property
    def foe_questions(self) -> list[str]:
        """The `vs.` tags that some bonus asks for."""
        return sorted(tag for tag in self.telling_tags if tag.startswith("vs."))

    @cached_property
    def _bans(self) -> list[tuple[Source, list[str]]]:
        allowed = {tags for _, trait in self.held for tags in trait.allows}
        bans = ((source, tags) for source, trait in self.held for tags in trait.bans)
        return [(source, tags.split()) for source, tags in bans if tags not in allowed]

    @cached_property
    def misfits(self) -> list[int]:
        """The places, among the things worn, of those that are banned and have not melded."""
        loose = ((at, it) for at, it in enumerate(self._worn) if it.kind.slot not in self.melded)
        return [at for at, item in loose if self.banned_by(item.tags)]

    def banned_by(self, tags: frozenset[str]) -> str | None:
        """The name of whatever forbids a thing with these tags."""
        return next((source.name for source, ban in self._bans if tags.issuperset(ban)), None)


def item_traits(content: Content, item: Item) -> list[Trait]:
    traits = [*content.items[item.kind].traits.values()]
    for quality in item.qualities:
        traits += content.qualities[quality].traits.values()
    return traits


@remembered
def _read_of_facings(content: Content) -> frozenset[str]:
    names = content.variables_read
    return frozenset(name.removeprefix("using.") for name in names if name.startswith("using."))


@remembered
def _possible(content: Content, kind: ItemKind, tags: frozenset[str]) -> list[Trait]:
    """The rulebook's traits for worn items, less those that its kind and tags rule out."""
    model = ItemFacts(kind, tags, 0, 0, 0, 0, 0)

    def may_hold(when: Formula) -> bool:
        named = (name for name in when.variables if name.startswith("item."))
        known = {name: model.read(name[5:]) for name in named if name[5:] not in OWN_FIGURES}
        return when.bind(known, tuple(n for n in when.variables if n not in known)).constant != 0

    return [trait for trait in content.rulebook.item_traits.values() if may_hold(trait.when)]
