"""From a design's baseclasses to the records of a pack."""

from collections.abc import Mapping
from functools import cache, partial

from manyfolk.content import Content, matches
from manyfolk.content.names import loosely
from manyfolk.content.words import Stat
from manyfolk.dungeoncraft import keywords as key
from manyfolk.dungeoncraft.career import Career
from manyfolk.dungeoncraft.convert import growth
from manyfolk.dungeoncraft.convert.defaults import ATTRIBUTE, DEFAULTS, HOME, NEVER, Data
from manyfolk.dungeoncraft.convert.magic import Magic, realms_of_schools
from manyfolk.dungeoncraft.convert.naming import new_id, shown_name
from manyfolk.dungeoncraft.convert.notes import Notes, losses
from manyfolk.dungeoncraft.convert.races import Races
from manyfolk.dungeoncraft.convert.skills import SkillFormulas
from manyfolk.dungeoncraft.database import Record
from manyfolk.dungeoncraft.design import Design
from manyfolk.dungeoncraft.scales import ALIGNMENTS, USUAL_SCORES, WORST_THAC0
from manyfolk.dungeoncraft.skills import LEVEL_CAP, SAVES
from manyfolk.errors import ManyfolkError

_PRIME_POINTS = {1: 6, 2: 4}  # added to each prime attribute, by how many there are; else 3
_ALIGNMENT_GIFTS = {name: f"{HOME}:{new_id(name)}" for name in ALIGNMENTS}
_ITEM_NAMES = {loosely(name): id for name, id in DEFAULTS["items"].items()}


class Conversion:
    """A design as pack data: `classes`, `castings` and `races.species` by id, and `notes`."""

    def __init__(self, design: Design, content: Content, realms: Mapping[str, str]) -> None:
        baseclasses = design.records(key.BASECLASSES).values()
        if not baseclasses:
            raise ManyfolkError("there is no baseclass to import")
        self.content = content
        self.notes = Notes()
        self.classes: dict[str, Data] = {}
        self.castings: dict[str, Data] = {}
        self.races = Races(design, content, self.notes)
        self._realms = realms_of_schools(design, realms)
        self._items_named = cache(partial(matches, content.items))
        # A class made of just one baseclass lends it its name and its equipment.
        own_class: dict[str, Record] = {}
        for cls in design.records(key.CLASSES).values():
            if len(members := cls.all(key.MEMBER)) == 1:
                own_class.setdefault(members[0], cls)
            elif members:
                self.notes.add("Multi-classes are not played; `dc show` evaluates them", cls.name)
        for record in baseclasses:
            id = new_id(record.name, self.classes, "class")
            career = Career(design, (record,), own_class.get(record.name))
            self.classes[id] = self._class(id, career)

    def _class(self, id: str, career: Career) -> Data:
        record = career.baseclasses[0]
        levels = self._levels(record)
        admits, races = self._admits(career)
        magic = Magic(record, levels, self._realms)
        stats, powers = self._stats(record, levels, SkillFormulas(career, levels, races))
        primes = _primes(record, magic)
        books = [{"item": f"zangband:{realm}-book-1"} for realm in magic.realms]
        trait = {"powers": powers, "stats": stats, "studies": list(magic.realms)}
        data: Data = {
            "extends": self._parent(record, magic, powers),
            "name": shown_name(career.name) or id,
            "admits": admits,
            "attributes": dict.fromkeys(primes, _PRIME_POINTS.get(len(primes), 3)),
            "ranges": {
                ATTRIBUTE[ability]: [least, max(least, most)]
                for ability, (least, most) in career.requirements().items()
                if ability in ATTRIBUTE
            },
            "choices": [
                {"name": "alignment", "gifts": [_ALIGNMENT_GIFTS[a] for a in career.alignments()]}
            ],
            "experience": growth.experience(record, levels),
            "hit_die": max((row.sides for row in record.all(key.HIT_DICE) if row.count), default=0),
            "hp_gain": growth.hit_dice(record, levels),
            "traits": {"tables": {field: value for field, value in trait.items() if value}},
        }
        if kit := self._equipment(career) + books:
            data["kit"] = {"add": kit}
        if magic.schools:
            data |= {"attribute": magic.attribute(magic.schools), "casting": f"{id}-spells"}
            data |= magic.slot_fields()
            self.castings[data["casting"]] = magic.casting(self.content)
            magic.note(self.notes)
        for loss in losses(career, levels[-1]):
            self.notes.add(loss, record.name)
        return data

    def _levels(self, record: Record) -> range:
        """Those of its experience table that a hero can reach."""
        top = self.content.stat_named[Stat.MAX_LEVEL].start
        last = min(len(record.entries(key.EXP_LEVEL)), top.value() if top else NEVER)
        return range(1, max(1, last) + 1)

    def _admits(self, career: Career) -> tuple[str, dict[str, str]]:
        """The formula for who may join, and the condition for each race that matters."""
        record, named = career.baseclasses[0], career.races()
        if named and "any" not in map(str.lower, named):
            races = {race: self.races.condition(race) for race in named}
            return " or ".join(dict.fromkeys(races.values())), races
        self.notes.add("Every species is admitted, since no race or 'any' is named", record.name)
        adjusted = [line.subject for line in record.all(key.BY_RACE) if not line.borrows]
        return "1", {race: self.races.condition(race) for race in adjusted}

    def _stats(
        self, record: Record, levels: range, formulas: SkillFormulas
    ) -> tuple[Data, list[str]]:
        """Also gives the powers that come with its skills."""
        stats = {"max_level": formulas.level_cap(), "thac0": growth.thac0(record, levels)}
        if (percent := growth.experience_percent(record)) != "100":
            stats["experience_gain"] = percent
        powers = []
        skills = [*(skill.name for skill in record.all(key.SKILL)), *record.adjustments_to]
        unread = dict.fromkeys(name for name in skills if name != LEVEL_CAP)
        for name, use in DEFAULTS["skills"].items():
            if name in unread and use["stat"] not in stats:
                del unread[name]
                stats[use["stat"]] = formulas.skill(name, WORST_THAC0 if name in SAVES else 0)
                powers += [f"{HOME}:{use['power']}"] if "power" in use else []
        for name in unread:
            self.notes.add(f"The skill '{name}' is dropped, since no rule reads it", record.name)
        return stats, powers

    def _parent(self, record: Record, magic: Magic, powers: list[str]) -> str:
        if magic.from_birth:
            way = "praying" if magic.attribute(magic.from_birth) == "wis" else "studying"
        else:
            way = "sneaking" if len(powers) > 1 else "fighting"
        parent: str = DEFAULTS["parents"][way]
        self.notes.add(f"Blows, trained skills and gear are those of {parent}", record.name)
        return parent

    def _equipment(self, career: Career) -> list[Data]:
        kit: list[Data] = []
        for each in career.class_record.all(key.EQUIPMENT) if career.class_record else ():
            if found := self._items_named(_ITEM_NAMES.get(loosely(each.item), each.item)):
                count = {"count": each.quantity} if each.quantity > 1 else {}
                kit.append({"item": found[0].id, **count})
            else:
                what = f"The item '{each.item}' is dropped, since we have none"
                self.notes.add(what, career.name)
        return kit


def _primes(record: Record, magic: Magic) -> list[str]:
    """The attributes that a class lives by, which it is born strong in."""
    abilities = (
        [line.ability for line in record.all(key.BONUS_XP)]
        or magic.prime_abilities(magic.schools)
        or [each.ability for each in record.all(key.REQUIREMENT) if each.least > USUAL_SCORES[0]]
    )
    return list(dict.fromkeys(ATTRIBUTE[each] for each in abilities if each in ATTRIBUTE))
