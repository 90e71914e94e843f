"""A class with its baseclasses, and who may take it up."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from manyfolk.dungeoncraft import keywords as key
from manyfolk.dungeoncraft.database import Record
from manyfolk.dungeoncraft.design import Design
from manyfolk.dungeoncraft.scales import ABILITIES, ALIGNMENTS, SCORES, USUAL_SCORES
from manyfolk.dungeoncraft.skills import Person
from manyfolk.dungeoncraft.values import Requirement, ScoreTable
from manyfolk.dungeoncraft.wording import some_of
from manyfolk.errors import ManyfolkError, did_you_mean


def _find_name(name: str, names: Iterable[str]) -> str | None:
    """The name meant: as typed if there is one, else whatever its case, spaces and hyphens."""
    names = list(names)
    loose = key.squeezed(name.replace("-", ""))
    near = (each for each in names if key.squeezed(each.replace("-", "")) == loose)
    return name if name in names else next(near, None)


@dataclass(frozen=True)
class Career:
    """A class with its baseclasses, or one baseclass by itself."""

    design: Design
    baseclasses: tuple[Record, ...]
    class_record: Record | None = None

    @classmethod
    def find(cls, design: Design, name: str) -> "Career":
        baseclasses, classes = design.records(key.BASECLASSES), design.records(key.CLASSES)
        names = [*baseclasses, *classes]
        if (found := _find_name(name, names)) is None:
            listed = f"; there are {some_of(names)}" if names else ""
            hint = did_you_mean(name, names) or listed
            raise ManyfolkError(f"no baseclass or class is named '{name}'{hint}")
        if found in baseclasses:
            return cls(design, (baseclasses[found],))
        members = classes[found].all(key.MEMBER)
        if not members:
            raise ManyfolkError(f"the class '{found}' has no Baseclass line")
        for member in members:
            if member not in baseclasses:
                raise ManyfolkError(
                    f"the class '{found}' needs the baseclass '{member}', which is not in "
                    f"{key.BASECLASSES.file_name}{did_you_mean(member, baseclasses)}"
                )
        return cls(design, tuple(baseclasses[member] for member in members), classes[found])

    @property
    def name(self) -> str:
        return (self.class_record or self.baseclasses[0]).name

    def requirements(self, race: Record | None = None) -> dict[str, tuple[int, int]]:
        """The least and most of each ability. A record that lists none asks for 3 to 18."""
        records = [*self.baseclasses, race] if race else self.baseclasses
        listed = [{each.ability: each for each in r.all(key.REQUIREMENT)} for r in records]
        limits = {}
        for ability in dict.fromkeys([*ABILITIES, *(name for each in listed for name in each)]):
            asked = [each.get(ability, Requirement(ability, *USUAL_SCORES)) for each in listed]
            limits[ability] = max(each.least for each in asked), min(each.most for each in asked)
        return limits

    def races(self) -> list[str]:
        """A baseclass's own list counts only where it is the whole class."""
        own = self.baseclasses[0].all(key.ALLOWED_RACE) if len(self.baseclasses) == 1 else []
        races = self.design.records(key.RACES).values() if self.class_record else ()
        asking = [race.name for race in races if self.name in race.all(key.MULTI_CLASS)]
        return list(dict.fromkeys(own + asking))

    def alignments(self) -> list[str]:
        lists = [record.all(key.ALLOWED_ALIGNMENT) or ["any"] for record in self.baseclasses]
        return [name for name in ALIGNMENTS if all(name in each or "any" in each for each in lists)]

    def hit_point_bonuses(self, baseclass: Record) -> list[ScoreTable]:
        """The class's tables for one baseclass. The older keyword serves only the first."""
        if self.class_record is None:
            return []
        tables = [
            each for each in self.class_record.all(key.LEVEL_BONUS) if each.owner == baseclass.name
        ]
        return tables + (
            self.class_record.all(key.OLD_LEVEL_BONUS) if baseclass is self.baseclasses[0] else []
        )

    def person(self, race: str | None, scores: Mapping[str, int]) -> Person:
        """A race and scores as a user typed them, matched to the design's names."""
        races = self.design.records(key.RACES)
        if race is not None:
            lines = [line for record in self.baseclasses for line in record.all(key.BY_RACE)]
            known = [*races, *self.races(), *(line.subject for line in lines if not line.borrows)]
            found = _find_name(race, known)
            if found is None and races:
                raise ManyfolkError(f"no race is named '{race}'{did_you_mean(race, known)}")
            race = found or race
        abilities = [*ABILITIES, *self.design.records(key.ABILITIES)]
        named = {}
        for name, score in scores.items():
            short = (each for each in abilities if each[:3].lower() == name.lower())
            if (ability := _find_name(name, abilities) or next(short, None)) is None:
                raise ManyfolkError(f"no ability is named '{name}'{did_you_mean(name, abilities)}")
            if score not in SCORES:
                raise ManyfolkError(f"{ability} {score} is outside {SCORES[0]} to {SCORES[-1]}")
            named[ability] = score
        return Person(race, races.get(race or ""), named)
