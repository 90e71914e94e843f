"""A baseclass's experience, THAC0 and hit dice as pack formulas."""

from itertools import accumulate

from manyfolk.dungeoncraft import baseclass
from manyfolk.dungeoncraft import keywords as key
from manyfolk.dungeoncraft.convert.defaults import ATTRIBUTE
from manyfolk.dungeoncraft.convert.formulas import table
from manyfolk.dungeoncraft.database import Record
from manyfolk.dungeoncraft.scales import SCORES
from manyfolk.dungeoncraft.skills import Person


def experience(record: Record, levels: range) -> str:
    # A level needs every threshold below it too, and the first level needs none.
    # In a pack the second always needs some, even if the cap keeps a hero from it.
    second, *later = record.all(key.EXP_LEVEL)[1 : len(levels)] or [1]
    needed = accumulate([0, max(1, second), *later], max)
    return table("level", needed)


def thac0(record: Record, levels: range) -> str:
    return table("level", (baseclass.thac0(record, level) for level in levels))


def hit_dice(record: Record, levels: range) -> str:
    return table("level", (baseclass.hit_dice(record, level).formula() for level in levels))


def experience_percent(record: Record) -> str:
    lines = [line for line in record.all(key.BONUS_XP) if line.operator == "%"]

    def best_score(ability: str) -> int:
        own = [line for line in lines if line.ability == ability]
        return max(SCORES, key=lambda score: min(line.percent(score) for line in own))

    # The lowest line counts, so hold every other ability at its best while one varies.
    best = {line.ability: best_score(line.ability) for line in lines if line.ability in ATTRIBUTE}
    parts = []
    for ability in best:
        people = (Person(scores=best | {ability: score}) for score in SCORES)
        percents = (baseclass.experience_percent(record, person) for person in people)
        parts.append(table(ATTRIBUTE[ability], percents))
    return f"min({', '.join(parts)})" if len(parts) > 1 else "".join(parts) or "100"
