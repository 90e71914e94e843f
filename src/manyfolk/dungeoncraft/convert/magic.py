"""A baseclass's spell schools as realms, slots and a way of casting."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cache
from itertools import zip_longest

from manyfolk.content import Content
from manyfolk.content.names import loosely
from manyfolk.dice import Formula
from manyfolk.dungeoncraft import keywords as key
from manyfolk.dungeoncraft.baseclass import (
    NO_SLOTS,
    base_slots,
    bonus_spells,
    schools,
    spell_limits,
)
from manyfolk.dungeoncraft.convert.defaults import ATTRIBUTE, DEFAULTS, HOME, NEVER, Data
from manyfolk.dungeoncraft.convert.formulas import gated, table, total
from manyfolk.dungeoncraft.convert.notes import Notes
from manyfolk.dungeoncraft.database import Record
from manyfolk.dungeoncraft.design import Design
from manyfolk.dungeoncraft.scales import SCORES, SPELL_LEVELS
from manyfolk.errors import ManyfolkError, did_you_mean

_SLOT_CASTING = f"{HOME}:memorised"


def realms_of_schools(design: Design, chosen: Mapping[str, str]) -> dict[str, str]:
    """The realm of each school in a design: the designer's choice, or else our default."""
    used = [school for r in design.records(key.BASECLASSES).values() for school in schools(r)]
    realms = {
        loosely(school): realm
        for realm, listed in DEFAULTS["realms"].items()
        for school in [realm, *listed]
    }
    for school, realm in chosen.items():
        if loosely(school) not in map(loosely, used):
            hint = did_you_mean(school, used)
            raise ManyfolkError(f"no baseclass has spells in the school '{school}'{hint}")
        if realm.lower() not in DEFAULTS["realms"]:
            raise ManyfolkError(f"'{realm}' is not a realm: {', '.join(DEFAULTS['realms'])}")
        realms[loosely(school)] = realm.lower()
    return {school: realms.get(loosely(school), DEFAULTS["other_schools"]) for school in used}


class Magic:
    """The schools in which a baseclass has slots at a level that it can reach."""

    def __init__(self, record: Record, levels: range, realms: Mapping[str, str]) -> None:
        self._record, self._levels = record, levels
        self._limits = spell_limits(record)
        self._firsts = {school: self._first_levels(school) for school in schools(record)}
        self.schools = [school for school, firsts in self._firsts.items() if min(firsts) < NEVER]
        self.from_birth = [school for school in self.schools if self._firsts[school][0] == 1]
        self.realms: dict[str, list[str]] = defaultdict(list)
        """Each with the schools that draw on it."""
        for school in self.schools:
            self.realms[realms[school]].append(school)

    def prime_abilities(self, schools: list[str]) -> list[str]:
        return [self._limits[school].ability for school in schools if school in self._limits]

    def attribute(self, schools: list[str]) -> str:
        abilities = self.prime_abilities(schools) + self._record.all(key.SPELL_BONUS_ABILITY)
        return next((ATTRIBUTE[each] for each in abilities if each in ATTRIBUTE), "int")

    def slot_fields(self) -> Data:
        """The class's `slots`, and whose they are if it has several realms."""
        slots = [
            (realm, total(tier))
            for realm, sharing in self.realms.items()
            for tier in zip_longest(*map(self._slots, sharing), fillvalue="0")
        ]
        tags = {"slot_tags": [realm for realm, _ in slots]} if len(self.realms) > 1 else {}
        return {"slots": [formula for _, formula in slots]} | tags

    def casting(self, content: Content) -> Data:
        """A spell can be had at the level that brings a slot of its tier."""
        formula = ""
        for realm, sharing in reversed(self.realms.items()):
            firsts = [min(each) for each in zip(*(self._firsts[s] for s in sharing), strict=True)]
            tiers = _tiers(content.castings[_SLOT_CASTING].cost, realm)
            own = table("listed_level", (firsts[tier - 1] for tier in tiers))
            formula = f"if(using.{realm}, {own}, {formula})" if formula else own
        return {"extends": _SLOT_CASTING, "level": formula}

    def note(self, notes: Notes) -> None:
        name = self._record.name
        for realm, sharing in self.realms.items():
            if len(sharing) > 1:
                notes.add("Schools that cast from one realm pool their slots", name)
            for school in sharing:
                notes.add(f"The school '{school}' casts from the {realm} realm (see --realm)", name)
                if school not in self._limits:
                    notes.add("A school with no MaxSpellLevelByPrime has no limit", name)

    def _first_levels(self, school: str) -> list[int]:
        """The level that brings the first slot of each spell level."""
        rows = base_slots(self._record, school)
        reached = [level for level in self._levels if level in rows]
        return [next((at for at in reached if rows[at][n - 1]), NEVER) for n in SPELL_LEVELS]

    def _slots(self, school: str) -> list[str]:
        """A school's slots for each spell level, with the prime limit and bonus spells."""
        rows, limit = base_slots(self._record, school), self._limits.get(school)
        bases = [rows.get(level, NO_SLOTS) for level in self._levels]
        formulas = []
        for n, bonus in zip(SPELL_LEVELS, self._bonus_slots(), strict=True):
            reaches = [any(base[n - 1 :]) for base in bases]
            if not any(reaches):
                break
            slots = table("level", (base[n - 1] for base in bases))
            if bonus != "0":
                slots = total([slots, gated(bonus, "level", reaches)])
            if limit and limit.ability in ATTRIBUTE:
                slots = gated(slots, ATTRIBUTE[limit.ability], [top >= n for top in limit.by_score])
            formulas.append(slots)
        return formulas

    def _bonus_slots(self) -> list[str]:
        """For each spell level, by the score."""
        ability = self._record.one(key.SPELL_BONUS_ABILITY)
        if ability not in ATTRIBUTE:
            return ["0"] * len(SPELL_LEVELS)
        by_score = (bonus_spells(self._record, score) for score in SCORES)
        return [table(ATTRIBUTE[ability], gains) for gains in zip(*by_score, strict=True)]


@cache
def _tiers(cost: Formula, realm: str) -> list[int]:
    """The tier of a realm's spells, by their listed level from 1."""
    return [cost.value(Counter({"listed_level": n, f"using.{realm}": 1})) for n in range(1, NEVER)]
