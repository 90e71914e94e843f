"""What a conversion approximated or dropped."""

from collections import defaultdict

from manyfolk.dungeoncraft import keywords as key
from manyfolk.dungeoncraft.baseclass import spell_limits
from manyfolk.dungeoncraft.career import Career
from manyfolk.dungeoncraft.convert.defaults import ATTRIBUTE


class Notes:
    def __init__(self) -> None:
        self._names: dict[str, dict[str, None]] = defaultdict(dict)

    def add(self, what: str, name: str) -> None:
        self._names[what][name] = None

    def listed(self) -> dict[str, list[str]]:
        """Each note with the names that it concerns. Sorting puts like notes together."""
        return {what: list(names) for what, names in sorted(self._names.items())}


def losses(career: Career, last: int) -> list[str]:
    """What does not carry over from a baseclass whose play ends at level `last`."""
    record = career.baseclasses[0]
    levels = len(record.entries(key.EXP_LEVEL))
    named = [each.ability for each in record.all(key.REQUIREMENT) + record.all(key.BONUS_XP)]
    named += [line.subject for line in record.all(key.BY_ABILITY)]
    named += [limit.ability for limit in spell_limits(record).values()]
    own = [record, *filter(None, [career.class_record])]
    bonuses = career.hit_point_bonuses(record)
    lost = {
        "With no ExpLevel lines, it stays at level 1": not levels,
        f"Levels past {last} are dropped": levels > last,
        "With no THAC0, it has a superb 0": not record.entries(key.THAC0),
        "With no HitDice, it has only its species' hit points": not record.all(key.HIT_DICE),
        "Lines for an ability other than the usual six are dropped": {*named} - {*ATTRIBUTE},
        "Percentile scores are dropped": any(
            each.least_percentile or each.most_percentile for each in record.all(key.REQUIREMENT)
        ),
        "MaxNumSpellsByPrime is dropped, as in Dungeon Craft": record.entries(key.MAX_SPELLS),
        "Our own Constitution bonus replaces HitDiceLevelBonus": bonuses,
        "Special abilities and scripts are dropped": any(
            each.entries(key.SPECIAL_ABILITY) or each.entries(key.BY_SCRIPT) for each in own
        ),
    }
    return [what for what, applies in lost.items() if applies]
