"""From a design's baseclasses to the records of a pack, with a list of what did not carry over."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

import tomli

from manyfolk.content import Content, matches
from manyfolk.content.names import loosely
from manyfolk.content.variables import word
from manyfolk.content.words import Stat
from manyfolk.dungeoncraft import keywords as key
from manyfolk.dungeoncraft.database import Record
from manyfolk.dungeoncraft.design import Design
from manyfolk.dungeoncraft.evaluate import USUAL_SCORES, WORST_THAC0, Career, schools, spell_limits
from manyfolk.dungeoncraft.formulas import ATTRIBUTE, Tables, table, total
from manyfolk.dungeoncraft.skills import LEVEL_CAP, SAVES
from manyfolk.errors import ManyfolkError, did_you_mean

DEFAULTS = tomli.loads(Path(__file__).with_name("defaults.toml").read_text(encoding="utf-8"))
HOME = "dungeoncraft"
SLOT_CASTING = f"{HOME}:memorised"
NEVER = 99  # a level that no one reaches
PRIME_POINTS = {1: 6, 2: 4}  # added to each prime attribute, by how many there are; else 3

Data = dict[str, Any]


def new_id(name: str, taken: Collection[str], otherwise: str) -> str:
    """An id for a name: `magicUser` becomes `magic-user`."""
    plain = unicodedata.normalize("NFKD", _spaced(name)).encode("ascii", "ignore").decode()
    stem = "-".join(re.findall("[a-z0-9]+", plain.lower()))[:56].strip("-")
    stem = stem if stem[:1].isalpha() else f"{otherwise}-{stem}".strip("-")[:56]
    return next(
        id
        for n in range(1, len(taken) + 2)
        if (id := stem if n == 1 else f"{stem}-{n}") not in taken
    )


def _spaced(name: str) -> str:
    return re.sub("(?<=[a-z])(?=[A-Z])", " ", name)


def _shown(name: str) -> str:
    words = "".join(c if c.isprintable() else " " for c in _spaced(name)[:60]).split()
    return " ".join(each[0].upper() + each[1:] for each in words)


class Conversion:
    """A design as pack data: `classes`, `castings` and `species` by id, and `notes`."""

    def __init__(self, design: Design, content: Content, realms: Mapping[str, str]) -> None:
        self.design = design
        self.content = content
        self.classes: dict[str, Data] = {}
        self.castings: dict[str, Data] = {}
        self.species: dict[str, Data] = {}
        self.notes: dict[str, list[str]] = defaultdict(list)
        """What was approximated or dropped, each with the names that it concerns."""
        baseclasses = design.records(key.BASECLASSES).values()
        if not baseclasses:
            raise ManyfolkError("there is no baseclass to import")
        self._realms = self._chosen_realms(realms)
        self._conditions: dict[str, str] = {}
        self._kins = {loosely(kin): kin for each in content.species.values() for kin in each.kin}
        self._own_class: dict[str, Record] = {}
        for cls in design.records(key.CLASSES).values():
            if len(members := cls.all(key.MEMBER)) == 1:
                self._own_class.setdefault(members[0], cls)
            elif members:
                self._note("Multi-classes are not played; `dc show` evaluates them", cls.name)
        for record in baseclasses:
            id = new_id(record.name, self.classes, "class")
            self.classes[id] = self._class(
                id, Career(design, (record,), self._own_class.get(record.name))
            )

    def _note(self, what: str, name: str) -> None:
        if name not in self.notes[what][-20:]:
            self.notes[what].append(name)

    def _chosen_realms(self, chosen: Mapping[str, str]) -> dict[str, str]:
        records = self.design.records(key.BASECLASSES).values()
        used = {loosely(school): school for record in records for school in schools(record)}
        realms = {
            loosely(school): realm
            for realm, listed in DEFAULTS["realms"].items()
            for school in [realm, *listed]
        }
        for school, realm in chosen.items():
            if loosely(school) not in used:
                hint = did_you_mean(school, used.values())
                raise ManyfolkError(f"no baseclass has spells in the school '{school}'{hint}")
            if realm.lower() not in DEFAULTS["realms"]:
                raise ManyfolkError(f"'{realm}' is not a realm: {', '.join(DEFAULTS['realms'])}")
            realms[loosely(school)] = realm.lower()
        return realms

    def _class(self, id: str, career: Career) -> Data:
        record = career.baseclasses[0]
        top = self.content.stat_named[Stat.MAX_LEVEL].start
        last = min(len(record.entries(key.EXP_LEVEL)), top.value() if top else NEVER) or 1
        allowed = [race for race in career.races() if race.lower() != "any"]
        if not allowed or allowed != career.races():
            self._note("Every species is admitted, since no race or 'any' is named", record.name)
            allowed = []
        races = {race: self._condition(race) for race in allowed}
        if not allowed:
            lines = [line for line in record.all(key.BY_RACE) if not line.borrows]
            races = {line.subject: self._condition(line.subject) for line in lines}
        tables = Tables(career, range(1, last + 1), races)
        stats, powers = self._skills(tables)
        casts = [school for school in schools(record) if any(tables.first_levels(school))]
        primes = self._primes(career, casts)
        data: Data = {
            "extends": self._parent(tables, casts, powers),
            "name": _shown(career.name) or id,
            "admits": " or ".join(dict.fromkeys(races.values())) if allowed else "1",
            "attributes": dict.fromkeys(primes, PRIME_POINTS.get(len(primes), 3)),
            "ranges": {
                ATTRIBUTE[ability]: [least, max(least, most)]
                for ability, (least, most) in career.requirements().items()
                if ability in ATTRIBUTE
            },
            "choices": [
                {
                    "name": "alignment",
                    "gifts": [f"{HOME}:{new_id(name, (), '')}" for name in career.alignments()],
                }
            ],
            "experience": tables.experience(),
            "hit_die": max((row.sides for row in record.all(key.HIT_DICE) if row.count), default=0),
            "hp_gain": tables.hit_dice(),
            "traits": {
                "tables": {"powers": powers, "stats": stats} if powers else {"stats": stats}
            },
        }
        if kit := self._kit(career):
            data["kit"] = {"add": kit}
        if casts:
            self._magic(id, data, tables, casts)
        self._note_dropped(career, last)
        return data

    def _skills(self, tables: Tables) -> tuple[Data, list[str]]:
        record = tables.record
        stats = {"max_level": tables.level_cap(), "thac0": tables.thac0()}
        if (percent := tables.experience_percent()) != "100":
            stats["experience_gain"] = percent
        powers = []
        own = [skill.name for skill in record.all(key.SKILL)]
        own += [entry.value.skill for entry in record.adjustments()]
        for name, use in DEFAULTS["skills"].items():
            if name in own:
                stats[use["stat"]] = tables.skill(name, WORST_THAC0 if name in SAVES else 0)
                powers += [f"{HOME}:{use['power']}"] if "power" in use else []
        for name in dict.fromkeys(own):
            if name not in DEFAULTS["skills"] and name != LEVEL_CAP:
                self._note(f"The skill '{name}' is dropped, since no rule reads it", record.name)
        return stats, powers

    def _primes(self, career: Career, casts: list[str]) -> list[str]:
        """The attributes that a class lives by, which it is born strong in."""
        record = career.baseclasses[0]
        limits = spell_limits(record)
        demanded = [each for each in record.all(key.REQUIREMENT) if each.least > USUAL_SCORES[0]]
        abilities = (
            [line.ability for line in record.all(key.BONUS_XP)]
            or [limits[school].ability for school in casts if school in limits]
            or [each.ability for each in demanded]
        )
        return list(dict.fromkeys(ATTRIBUTE[each] for each in abilities if each in ATTRIBUTE))

    def _parent(self, tables: Tables, casts: list[str], powers: list[str]) -> str:
        born_casting = [school for school in casts if tables.first_levels(school)[0] == 1]
        if born_casting:
            way = (
                "praying" if self._casting_attribute(tables, born_casting) == "wis" else "studying"
            )
        else:
            way = "sneaking" if len(powers) > 1 else "fighting"
        parent: str = DEFAULTS["parents"][way]
        self._note(f"Blows, trained skills and gear are those of {parent}", tables.record.name)
        return parent

    def _casting_attribute(self, tables: Tables, casts: list[str]) -> str:
        limits = spell_limits(tables.record)
        abilities = [limits[school].ability for school in casts if school in limits]
        abilities += tables.record.all(key.SPELL_BONUS_ABILITY)
        return next((ATTRIBUTE[each] for each in abilities if each in ATTRIBUTE), "int")

    def _magic(self, id: str, data: Data, tables: Tables, casts: list[str]) -> None:
        name = tables.record.name
        by_realm: dict[str, list[str]] = defaultdict(list)
        for school in casts:
            realm = self._realms.get(loosely(school), DEFAULTS["other_schools"])
            by_realm[realm].append(school)
            self._note(f"The school '{school}' casts from the {realm} realm (see --realm)", name)
            if school not in spell_limits(tables.record):
                self._note("A school with no MaxSpellLevelByPrime has no limit", name)
        if len(casts) > 1:
            self._note("The slots of several schools are pooled", name)
        slots = [tables.slots(school) for school in casts]
        data["attribute"] = self._casting_attribute(tables, casts)
        data["casting"] = f"{id}-spells"
        data["slots"] = [
            total(each[n] for each in slots if n < len(each)) for n in range(max(map(len, slots)))
        ]
        data["traits"]["tables"]["studies"] = list(by_realm)
        books = [{"item": f"zangband:{realm}-book-1"} for realm in by_realm]
        data.setdefault("kit", {"add": []})["add"] += books
        level = ""
        for realm, sharing in reversed(by_realm.items()):
            own = self._spell_levels(tables, realm, sharing)
            level = f"if(using.{realm}, {own}, {level})" if level else own
        self.castings[data["casting"]] = {"extends": SLOT_CASTING, "level": level}

    def _spell_levels(self, tables: Tables, realm: str, sharing: list[str]) -> str:
        """The level at which a spell can be had: the one that brings a slot of its tier."""
        firsts = zip(*map(tables.first_levels, sharing), strict=True)
        levels = [min(filter(None, each), default=NEVER) for each in firsts]
        tier = self.content.castings[SLOT_CASTING].cost
        spells = (Counter({"listed_level": n, f"using.{realm}": 1}) for n in range(1, NEVER))
        return table("listed_level", (levels[tier.value(spell) - 1] for spell in spells))

    def _kit(self, career: Career) -> list[Data]:
        kit = []
        names = {loosely(name): id for name, id in DEFAULTS["items"].items()}
        for each in career.cls.all(key.EQUIPMENT) if career.cls else ():
            if found := matches(self.content.items, names.get(loosely(each.item), each.item)):
                kit.append(
                    {"item": found[0].id} | ({"count": each.quantity} if each.quantity > 1 else {})
                )
            else:
                self._note(f"The item '{each.item}' is dropped, since we have none", career.name)
        return kit

    def _condition(self, race: str) -> str:
        """What tells a hero of a race. One that is no kin of ours becomes a species."""
        if race in self._conditions:
            return self._conditions[race]
        if kin := self._kins.get(loosely(race)):
            self._conditions[race] = f"kin.{kin}"
            if race in self.design.records(key.RACES):
                what = "Our species of this kin keep their own bodies, scores and senses"
                self._note(what, race)
        else:
            id = new_id(race, self.species, "race")
            self.species[id] = self._species(id, race)
            # A species of ours by that name is admitted too, since it is the one found first.
            twin = any(word(each) == word(id) for each in self.content.species)
            self._conditions[race] = f"{'is' if twin else 'kin'}.{word(id)}"
        return self._conditions[race]

    def _species(self, id: str, race: str) -> Data:
        data: Data = {"name": _shown(race) or id, "kin": [word(id)]}
        record = self.design.records(key.RACES).get(race)
        if record is None:
            self._note("A new species is made, average in every way", race)
            return data
        self._note("A new species is made from the race's score ranges and Infravision", race)
        attributes = {
            ATTRIBUTE[each.ability]: max(1, (each.least + each.most) // 2)
            for each in record.all(key.REQUIREMENT)
            if each.ability in ATTRIBUTE and (each.least, each.most) != USUAL_SCORES
        }
        if attributes:
            data["attributes"] = attributes
        for skill in record.all(key.RACE_SKILL):
            if loosely(skill.name) == Stat.INFRAVISION and (squares := skill.by_level[0] // 10) > 0:
                data["traits"] = {"eyes": {"stats": {Stat.INFRAVISION: min(squares, 20)}}}
        return data

    def _note_dropped(self, career: Career, last: int) -> None:
        record = career.baseclasses[0]
        levels = len(record.entries(key.EXP_LEVEL))
        named = [each.ability for each in record.all(key.REQUIREMENT) + record.all(key.BONUS_XP)]
        named += [line.subject for line in record.all(key.BY_ABILITY)]
        named += [limit.ability for limit in spell_limits(record).values()]
        own = [record, *filter(None, [career.cls])]
        bonuses = career.hit_point_bonuses(record)
        losses = {
            "With no ExpLevel lines, it stays at level 1": not levels,
            f"Levels past {last} are dropped": levels > last,
            "With no THAC0, it has a superb 0": not record.entries(key.THAC0),
            "With no HitDice, it has only its species' hit points": not record.all(key.HIT_DICE),
            "Lines for an ability other than the usual six are dropped": {*named} - {*ATTRIBUTE},
            "Percentile scores are dropped": any(
                each.least_percentile or each.most_percentile
                for each in record.all(key.REQUIREMENT)
            ),
            "MaxNumSpellsByPrime is dropped, as in Dungeon Craft": record.entries(key.MAX_SPELLS),
            "Our own Constitution bonus replaces HitDiceLevelBonus": bonuses,
            "Special abilities and scripts are dropped": any(
                each.entries(key.SPECIAL_ABILITY) or each.entries(key.BY_SCRIPT) for each in own
            ),
        }
        for what, lost in losses.items():
            if lost:
                self._note(what, record.name)
