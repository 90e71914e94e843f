"""How hard a monster is, and what killing it is worth."""

from collections import Counter

from manyfolk.content import Content, remembered
from manyfolk.content.monsters import Monster
from manyfolk.dice import Overlay, Scope
from manyfolk.rules.blows import attack_type, printed_dice
from manyfolk.rules.facts import printed_figures
from manyfolk.rules.scopes import Sheets
from manyfolk.rules.sheet import Sheet, shared_sheet


def base_level(content: Content, monster: Monster) -> int:
    return content.rulebook.monsters.base_level.value(Counter(printed_figures(monster)))


@remembered
def base_sheet(content: Content, monster: Monster) -> Sheet:
    """The sheet of one of this kind at its base level."""
    return shared_sheet(content, monster.id, base_level(content, monster), (), None)


@remembered
def difficulty(content: Content, monster: Monster) -> int:
    rules, sheet = content.rulebook.monsters, base_sheet(content, monster)
    methods = [content.attack_methods[attack.method] for attack in monster.attacks]
    types = [attack_type(content, attack.type) for attack in monster.attacks]
    parts = {
        "points": sum(each.difficulty.value(sheet) for each in methods)
        + sum(each.difficulty.value(sheet) for each in types),
        "ranged": int(any(method.rated_ranged for method in methods)),
        "heavy": _heavy_attacks(content, monster, sheet),
    }
    points = rules.difficulty_points.value(Overlay(sheet, parts)) + monster.difficulty_points
    return rules.difficulty.value(Overlay(sheet, {"points": points}))


def experience(
    content: Content, monster: Monster, sheet: Sheet | None = None, killer: Scope | None = None
) -> int:
    """For one with this sheet, or else at base level; killed by this hero, or else by anyone."""
    if monster.worth is not None:
        return monster.worth
    sheet = sheet or base_sheet(content, monster)
    scope = Sheets(sheet, killer)
    parts = {
        "points": sum(
            content.attack_methods[attack.method].experience.value(scope)
            + attack_type(content, attack.type).experience.value(scope)
            for attack in monster.attacks
        ),
        "attacks": len(monster.attacks),
        "heavy": _heavy_attacks(content, monster, sheet),
    }
    return content.rulebook.monsters.experience.value(Overlay(sheet, parts))


def _heavy_attacks(content: Content, monster: Monster, sheet: Sheet) -> int:
    heavy = 0
    for attack in monster.attacks:
        number, sides = printed_dice(attack)
        most = number * sides
        if not sides and attack.damage.bind(sheet).constant != 0:
            most = attack.damage.distribution(sheet).max
        heavy += most >= content.rulebook.monsters.heavy_attack
    return heavy


def speed_word(content: Content, speed: int) -> str:
    words = sorted(content.rulebook.monsters.speed_words.items(), key=lambda pair: -pair[1])
    return next((name for name, least in words if speed >= least), "")
