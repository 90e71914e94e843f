"""A design's races as our kin, or else as new species."""

from manyfolk.content import Content
from manyfolk.content.names import loosely
from manyfolk.content.variables import word
from manyfolk.content.words import Stat
from manyfolk.dungeoncraft import keywords as key
from manyfolk.dungeoncraft.convert.defaults import ATTRIBUTE, Data
from manyfolk.dungeoncraft.convert.naming import new_id, shown_name
from manyfolk.dungeoncraft.convert.notes import Notes
from manyfolk.dungeoncraft.design import Design
from manyfolk.dungeoncraft.scales import USUAL_SCORES

_FEET_A_SQUARE = 10
_FARTHEST_SIGHT = 20


class Races:
    def __init__(self, design: Design, content: Content, notes: Notes) -> None:
        self.species: dict[str, Data] = {}
        """Those made so far, by id."""
        self._records = design.records(key.RACES)
        self._kins = {loosely(kin): kin for each in content.species.values() for kin in each.kin}
        self._ours = {word(id) for id in content.species}
        self._conditions: dict[str, str] = {}
        self._notes = notes

    def condition(self, race: str) -> str:
        """What tells a hero of a race. One that is no kin of ours becomes a species."""
        if race in self._conditions:
            return self._conditions[race]
        if kin := self._kins.get(loosely(race)):
            self._conditions[race] = f"kin.{kin}"
            if race in self._records:
                what = "Our species of this kin keep their own bodies, scores and senses"
                self._notes.add(what, race)
        else:
            id = new_id(race, self.species, "race")
            self.species[id] = self._species(id, race)
            # A species of ours by that name is admitted too, since it is the one found first.
            twin = word(id) in self._ours
            self._conditions[race] = f"{'is' if twin else 'kin'}.{word(id)}"
        return self._conditions[race]

    def _species(self, id: str, race: str) -> Data:
        data: Data = {"name": shown_name(race) or id, "kin": [word(id)]}
        record = self._records.get(race)
        if record is None:
            self._notes.add("A new species is made, average in every way", race)
            return data
        self._notes.add("A new species is made from the race's score ranges and Infravision", race)
        attributes = {
            ATTRIBUTE[each.ability]: max(1, (each.least + each.most) // 2)
            for each in record.all(key.REQUIREMENT)
            if each.ability in ATTRIBUTE and (each.least, each.most) != USUAL_SCORES
        }
        if attributes:
            data["attributes"] = attributes
        for skill in record.all(key.RACE_SKILL):
            squares = min(skill.by_level[0] // _FEET_A_SQUARE, _FARTHEST_SIGHT)
            if loosely(skill.name) == Stat.INFRAVISION and squares > 0:
                data["traits"] = {"eyes": {"stats": {Stat.INFRAVISION: squares}}}
        return data
