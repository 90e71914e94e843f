"""A creature's traits, folded into numbers."""

from collections.abc import Hashable, Iterator
from typing import Any, NamedTuple

from manyfolk.content import Content, remembered, remembered_lately
from manyfolk.content.traits import StatRecord
from manyfolk.content.variables import word
from manyfolk.content.words import Stat
from manyfolk.dice import Overlay, Scope
from manyfolk.errors import ManyfolkError, did_you_mean
from manyfolk.rules.body import Body, Source
from manyfolk.rules.creature import Creature
from manyfolk.rules.facts import facts_about
from manyfolk.rules.gathering import gather
from manyfolk.rules.items import ItemFacts, facts_of, item_figure
from manyfolk.rules.resistance import Protection
from manyfolk.rules.workings import Stats, Workings

_HERO_SHEETS, _MONSTER_SHEETS = 64, 1024  # that are kept
_GREATEST = 10**12  # stats that multiply each other would soon outgrow any use
_UNPROTECTED = Protection()


class Reason(NamedTuple):
    """One line of an explanation."""

    source: str
    amount: int
    formula: str


class Sheet(dict[str, int]):
    """Every variable of a creature that does not change from turn to turn.

    `sheet["ac"]` is worked out when first asked for, and then kept. A sheet never changes: the
    creature gets a new one. It faces one thing, whose bonuses count; by default, the weapon.
    """

    __slots__ = ("body", "flags", "found", "item", "memo", "missile", "using", "workings")
    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__ = object.__eq__
    __ne__ = object.__ne__

    def __init__(
        self,
        workings: Workings,
        using: frozenset[str],
        item: ItemFacts | None = None,
        missile: ItemFacts | None = None,
    ) -> None:
        self.workings, self.using, self.item, self.missile = workings, using, item, missile
        self.body = body = workings.body
        self.flags = body.flags
        self.memo: dict[Hashable, Any] = {}
        """For what other rules derive from this sheet."""
        self.found: Stats = {}
        """The stats that depend on its facing."""
        self["hero"] = workings.facts.get("hero", 0)  # so that a sheet is never false

    def __deepcopy__(self, memo: object) -> "Sheet":
        return self

    def toward(
        self, tags: frozenset[str], item: ItemFacts | None = None, missile: ItemFacts | None = None
    ) -> "Sheet":
        """The same creature, facing a blow, a spell or an item with these tags."""
        return Sheet(self.workings, tags | item.tags if item else tags, item, missile)

    def against(self, foe: Scope) -> "Sheet":
        """With the bonuses that ask something of the foe."""
        questions = self.body.foe_questions
        return self.also(frozenset(tag for tag in questions if foe[tag[3:]])) if questions else self

    def also(self, tags: frozenset[str]) -> "Sheet":
        """Facing the same thing, with more tags. Each is made once, so its stats are kept."""
        if tags <= self.using:
            return self
        sheet: Sheet | None = self.memo.get(tags)
        if sheet is None:
            sheet = Sheet(self.workings, self.using | tags, self.item, self.missile)._sharing()
            self.memo[tags] = sheet
        return sheet

    def _sharing(self) -> "Sheet":
        """Only facings that come up again are shared: there is no end to the other items."""
        if self.missile is None and self.item in (None, self.body.weapon):
            self.found = self.workings.toward(self.using, self.item)
        return self

    @property
    def facing_nothing(self) -> "Sheet":
        if None not in self.memo:
            self.memo[None] = Sheet(self.workings, frozenset())._sharing()
        sheet: Sheet = self.memo[None]
        return sheet

    def protection(self, element: str) -> Protection:
        return self.body.protections.get(element, _UNPROTECTED)

    def __missing__(self, name: str) -> int:
        if (stat := self.body.stats.get(name)) is None:
            value = self._look_up(name)
        else:
            found = self.found if name in self.workings.faced else self.workings.plain
            if name not in found:
                found[name] = self._fold(name, stat)
            value = found[name]
        self[name] = value
        return value

    def _look_up(self, name: str) -> int:
        body, facts = self.body, self.workings.facts
        if name in facts:
            return facts[name]
        prefix, _, rest = name.partition(".")
        match prefix:
            case "item":
                return item_figure(self.item, rest, facts)
            case "missile":
                return item_figure(self.missile, rest, facts)
            case "melded":
                return sum(item_figure(item, rest, facts) for item in body.melded_items)
            case "using":
                return int(rest in self.using)
            case "resists" | "immune" | "vulnerable" | "share":
                found = (each for key, each in body.protections.items() if word(key) == rest)
                protection = next(found, _UNPROTECTED)
                if prefix == "share":
                    return round(100 * protection.mean)
                if prefix == "vulnerable":
                    return int(protection.mean > 1 and not protection.resists)
                return int(getattr(protection, prefix))
        return int(name in self.flags)

    def _fold(self, name: str, stat: StatRecord) -> int:
        how, start = stat.fold, stat.start
        total = start.value(self) if start else 100 * (how == "percent")
        for _, amount, _ in self._terms(name) if name in self.body.terms else ():
            if how == "sum":
                total += amount
            elif how == "percent":
                total = total * amount // 100
            else:
                total = max(total, amount) if how == "best" else min(total, amount)
        if stat.finish:
            total = stat.finish.value(Overlay(self, {"total": total}))
        return total if -_GREATEST <= total <= _GREATEST else _GREATEST * (1 if total > 0 else -1)

    def _terms(self, name: str) -> Iterator[tuple[Source, int, object]]:
        for source, formula, toward in self.body.terms.get(name, ()):
            if toward <= self.using:
                amount = formula.constant
                if amount is None:
                    amount = formula.value(self.scope_for(source, facing_item=not toward))
                yield source, amount, formula

    def scope_for(self, source: Source, facing_item: bool = False) -> Scope:
        """Where the formulas of one source's traits find `rank` and, perhaps, their own item."""
        sheet = self.toward(frozenset(), source.item) if facing_item and source.item else self
        return Overlay(sheet, {"rank": source.rank}) if source.rank else sheet

    def explain(self, name: str) -> list[Reason]:
        """How a stat came about: its start, each trait's part, and the last step if it has one."""
        if (stat := self.body.stats.get(name)) is None:
            raise ManyfolkError(f"there is no stat '{name}'{did_you_mean(name, self.body.stats)}")
        reasons = [Reason("start", stat.start.value(self), str(stat.start))] if stat.start else []
        reasons += [Reason(by.name, amount, str(how)) for by, amount, how in self._terms(name)]
        return reasons + ([Reason("finish", self[name], str(stat.finish))] if stat.finish else [])


class CheckedSheet(Sheet):
    """For a program's own questions, in which a name may be mistyped."""

    __slots__ = ()

    def __missing__(self, name: str) -> int:
        self.body.content.check_on_sheet(name)
        return super().__missing__(name)


def fold(content: Content, creature: Creature) -> Sheet:
    worn = _worn(content, creature)
    return _fold(content, creature, worn, facts_about(content, creature, worn))


def _worn(content: Content, creature: Creature) -> tuple[ItemFacts, ...]:
    return tuple([facts_of(content, item) for item in creature.worn])


def _fold(
    content: Content, creature: Creature, worn: tuple[ItemFacts, ...], facts: dict[str, int]
) -> Sheet:
    def mutation_cap(so_far: Body) -> int:
        return Sheet(Workings(so_far, facts), frozenset())[Stat.MUTATION_CAP]

    body = gather(content, creature, worn, facts, mutation_cap)
    workings = Workings(body, facts)
    if creature.is_hero and hasattr(creature, "sheet"):
        workings.carry_over(creature.sheet.workings)
    return Sheet(workings, frozenset()).toward(_hand_tags(creature, body), body.weapon)._sharing()


def _hand_tags(creature: Creature, body: Body) -> frozenset[str]:
    """The tags of the hero's main attack. A monster's attacks each bring their own."""
    if not creature.species:
        return frozenset()
    return frozenset(("melee", "armed" if body.weapon else "unarmed"))


def refold(content: Content, creature: Creature) -> None:
    """Give a creature its sheet anew. Call it whenever a band or a source of traits changes."""
    if creature.monster is None:
        creature.sheet = _hero_sheet(content, creature)
        creature.max_hp = creature.sheet[Stat.MAX_HP]
        creature.hp = min(creature.hp, creature.max_hp)
        creature.mana = min(creature.mana, creature.sheet[Stat.MAX_MANA])
    elif creature.mutations or creature.gifts:
        creature.sheet = fold(content, creature)
    else:
        statuses = tuple(creature.statuses)
        creature.sheet = shared_sheet(
            content, creature.monster, creature.level, statuses, creature.ground
        )


def _hero_sheet(content: Content, hero: Creature) -> Sheet:
    """A hero goes in and out of the same few states, and their blows are costly to work out."""
    worn = _worn(content, hero)
    facts = facts_about(content, hero, worn)
    rank = content.rulebook.growth.piety_rank.value({"piety": hero.piety})
    key = (
        (hero.species, hero.cls, hero.patron, rank, hero.ground, hero.place),
        (*hero.gifts, None, *hero.statuses, *hero.mutations.items()),
        worn,
        frozenset(facts.items()),
    )
    recent = _recent_heroes(content)
    sheet = recent[key] = recent.pop(key) if key in recent else _fold(content, hero, worn, facts)
    if len(recent) > _HERO_SHEETS:
        del recent[next(iter(recent))]
    return sheet


@remembered
def _recent_heroes(_: Content) -> dict[Hashable, Sheet]:
    """Oldest first."""
    return {}


@remembered_lately(_MONSTER_SHEETS)
def shared_sheet(
    content: Content, monster: str, level: int, statuses: tuple[str, ...], ground: str | None
) -> Sheet:
    """Monsters that are alike have one sheet between them."""
    timed = dict.fromkeys(statuses, 1)
    return fold(content, Creature(monster=monster, level=level, statuses=timed, ground=ground))
