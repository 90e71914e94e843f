"""A creature's traits, folded into numbers."""

from collections.abc import Hashable, Iterator
from typing import Any, NamedTuple

from manyfolk.content import Content, remembered
from manyfolk.content.traits import StatRecord
from manyfolk.content.variables import word
from manyfolk.content.words import Stat
from manyfolk.dice import Overlay, Scope
from manyfolk.errors import ManyfolkError, did_you_mean
from manyfolk.rules.body import Body, Source
from manyfolk.rules.creature import Creature
from manyfolk.rules.facts import facts_about
from manyfolk.rules.items import ItemFacts, facts_of
from manyfolk.rules.resistance import Protection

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

    __slots__ = ("body", "flags", "item", "like", "memo", "missile", "using")
    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__ = object.__eq__
    __ne__ = object.__ne__

    def __init__(
        self,
        body: Body,
        using: frozenset[str],
        item: ItemFacts | None = None,
        missile: ItemFacts | None = None,
    ) -> None:
        self.body, self.using, self.item, self.missile = body, using, item, missile
        self.flags = body.flags
        self.memo: dict[Hashable, Any] = {}
        """For what other rules derive from this sheet."""
        self.like: Sheet | None = None
        """An earlier facing that no formula or bonus can tell from this, and so has its stats."""
        self["hero"] = body.facts.get("hero", 0)  # so that a sheet is never false

    def __deepcopy__(self, memo: object) -> "Sheet":
        return self

    def toward(
        self, tags: frozenset[str], item: ItemFacts | None = None, missile: ItemFacts | None = None
    ) -> "Sheet":
        """The same creature, facing a blow, a spell or an item with these tags."""
        return Sheet(self.body, tags | item.tags if item else tags, item, missile)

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
            sheet = self.memo[tags] = Sheet(self.body, self.using | tags, self.item, self.missile)
            telling = sheet.using & self.body.telling_tags, self.item, self.missile
            sheet.like = self.body.facings.get(telling)
            self.body.facings.setdefault(telling, sheet)
        return sheet

    @property
    def facing_nothing(self) -> "Sheet":
        if None not in self.memo:
            self.memo[None] = Sheet(self.body, frozenset())
        sheet: Sheet = self.memo[None]
        return sheet

    def protection(self, element: str) -> Protection:
        return self.body.protections.get(element, _UNPROTECTED)

    def __missing__(self, name: str) -> int:
        if (stat := self.body.stats.get(name)) is None:
            value = self._look_up(name)
        else:
            value = self.like[name] if self.like else self._fold(name, stat)
        self[name] = value
        return value

    def _look_up(self, name: str) -> int:
        body = self.body
        prefix, _, rest = name.partition(".")
        match prefix:
            case "item":
                return body.item_figure(self.item, rest)
            case "missile":
                return body.item_figure(self.missile, rest)
            case "melded":
                return body[name]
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
        return 1 if name in self.flags else body.facts.get(name, 0)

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
    return _fold(content, creature, facts_about(content, creature))


def _fold(content: Content, creature: Creature, facts: dict[str, int]) -> Sheet:
    body = Body(content, creature, facts)
    body.fold(creature, lambda: Sheet(body, frozenset())[Stat.MUTATION_CAP])
    return Sheet(body, frozenset()).toward(_hand_tags(body), body.weapon)


def _hand_tags(body: Body) -> frozenset[str]:
    """The tags of the hero's main attack. A monster's attacks each bring their own."""
    if "hero" not in body.facts:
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
    facts = facts_about(content, hero)
    rank = content.rulebook.growth.piety_rank.value({"piety": hero.piety})
    key = (
        (hero.species, hero.cls, hero.patron, rank, hero.ground, hero.place),
        (*hero.gifts, None, *hero.statuses, *hero.mutations.items()),
        tuple((facts_of(content, item), *item.qualities) for item in hero.worn),
        frozenset(facts.items()),
    )
    recent = _recent(content, _HERO_SHEETS)
    return recent.keep(key, recent.pop(key) if key in recent else _fold(content, hero, facts))


def shared_sheet(
    content: Content, monster: str, level: int, statuses: tuple[str, ...], ground: str | None
) -> Sheet:
    """Monsters that are alike have one sheet between them."""
    key, recent = (monster, level, statuses, ground), _recent(content, _MONSTER_SHEETS)
    if (sheet := recent.pop(key, None)) is None:
        timed = dict.fromkeys(statuses, 1)
        sheet = fold(content, Creature(monster=monster, level=level, statuses=timed, ground=ground))
    return recent.keep(key, sheet)


class _Recent(dict[Hashable, Sheet]):
    """The sheets last asked for, oldest first."""

    def __init__(self, limit: int) -> None:
        self.limit = limit

    def keep(self, key: Hashable, sheet: Sheet) -> Sheet:
        self[key] = sheet
        if len(self) > self.limit:
            del self[next(iter(self))]
        return sheet


@remembered
def _recent(_: Content, limit: int) -> _Recent:
    return _Recent(limit)
