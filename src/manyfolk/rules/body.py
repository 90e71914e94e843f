"""The traits that hold for a creature, sorted for look-up."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from manyfolk.content import Content, remembered
from manyfolk.content.monsters import AttackMethod
from manyfolk.content.traits import Attack, Trait, Trigger
from manyfolk.dice import Formula
from manyfolk.rules.items import ItemFacts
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
    """It holds no figure of any one creature, so many share it. `Sheet` turns it into numbers."""

    def __init__(
        self,
        content: Content,
        monster: str | None,
        held: tuple[tuple[Source, Trait], ...],
        worn: tuple[ItemFacts, ...],
        flags: frozenset[str],
        mutations: Iterable[tuple[str, int]],
        innate: Iterable[tuple[str, int]],
    ) -> None:
        self.content, self.stats = content, content.stat_named
        self.held, self._worn, self.flags = held, worn, flags
        self.mutations = dict(mutations)
        """The level of each that works, innate or gained."""
        self.innate = dict(innate)
        self.melded = melded_slots(held)
        self.melded_items = [item for item in worn if item.kind.slot in self.melded]
        self.weapon = weapon_among(content, (it for it in worn if it.kind.slot not in self.melded))
        kind = content.monsters.get(monster or "")
        self.divisor = kind.divisor if kind else None
        """What its hit points are divided by for a breath, if not the element's figure."""
        self.habitat = kind.habitat if kind else None
        self.terms: dict[str, list[Term]] = defaultdict(list)
        self.triggers: dict[str, list[tuple[Source, Trigger]]] = {}
        for source, trait in held:
            for stat, formula, toward in trait.terms:
                self.terms[stat].append((source, formula, toward))
            for trigger in trait.triggers:
                self.triggers.setdefault(trigger.on, []).append((source, trigger))

    @cached_property
    def protections(self) -> dict[str, Protection]:
        return protections(
            self.content, ((source.temporary, trait.resists) for source, trait in self.held)
        )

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


def melded_slots(held: Iterable[tuple[Source, Trait]]) -> frozenset[str]:
    return frozenset([slot for _, trait in held for slot in trait.melds])


def weapon_among(content: Content, worn: Iterable[ItemFacts]) -> ItemFacts | None:
    slot = content.rulebook.items.weapon_slot
    return next((item for item in worn if item.kind.slot == slot), None)


@remembered
def _read_of_facings(content: Content) -> frozenset[str]:
    names = content.variables_read
    return frozenset(name.removeprefix("using.") for name in names if name.startswith("using."))
