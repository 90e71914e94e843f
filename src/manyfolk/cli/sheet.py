"""`manyfolk sheet`."""

from typing import Annotated, Any

from cyclopts import Parameter

from manyfolk.cli.options import Many, Packs, Switch, named
from manyfolk.cli.output import Json, print_entry, print_json, warn
from manyfolk.content import Content, load
from manyfolk.content.words import ATTRIBUTES, Stat
from manyfolk.dice import Stream
from manyfolk.prose.sheets import sheet_entry
from manyfolk.rules import casting
from manyfolk.rules.birth import Build, make_hero
from manyfolk.rules.creature import Creature
from manyfolk.rules.growth import experience_percent, origins, shown_variant


def sheet(
    species: str,
    cls: Annotated[str, Parameter(name="class")],
    /,
    *,
    level: int = 1,
    seed: int = 0,
    equip: Many = (),
    choose: Many = (),
    explain: Switch = False,
    packs: Packs = (),
    as_json: Json = False,
) -> None:
    """Print a character's sheet.

    Args:
        species: Its species.
        cls: Its class.
        level: Above 1, it has the skills that are typical of that level.
        seed: Decides its hit points and whatever else it draws.
        equip: An item to wear or wield, such as "+2 plate mail". Repeat it for more.
        choose: An answer to one of the class's choices, such as a realm.
        explain: Say where each number comes from.
    """
    content = load(*packs)
    pair = named(content.species, species, "species"), named(content.classes, cls, "class")
    build = Build(pair[0].id, pair[1].id, level, choices=choose, gear=equip)
    hero = make_hero(content, build, Stream(seed))
    if hero.level < level:
        warn(f"this {pair[0].name} {pair[1].name} stops at level {hero.level}")
    if as_json:
        print_json(_data(content, hero, explain))
    else:
        print_entry(sheet_entry(content, hero, explain))


def _data(content: Content, hero: Creature, explain: bool) -> dict[str, Any]:
    def short(full_id: str, *kinds: str) -> str:
        return content.short(kinds, full_id)

    folded, powers = hero.sheet, casting.known_powers(content, hero)
    data: dict[str, Any] = {
        "species": hero.species,
        "class": hero.cls,
        "variant": shown_variant(content, hero),
        "level": hero.level,
        "experience": hero.experience,
        "experience_percent": experience_percent(*origins(content, hero)),
        "max_hp": hero.max_hp,
        "max_mana": folded[Stat.MAX_MANA],
        "attributes": {name: folded[name] for name in ATTRIBUTES},
        "stats": {name: folded[name] for name in content.stat_named},
        "resists": {
            short(element, "elements"): folded.protection(element).mean
            for element in content.elements
            if folded.protection(element).shares
        },
        "flags": sorted(folded.flags),
        "powers": [short(each.record.id, "powers", "spells") for each in powers],
        "power_terms": [
            {"id": it.record.id, "level": it.level, "cost": it.cost, "failure": it.failure}
            for it in powers
        ],
        "skills": {short(skill, "skills"): level for skill, level in hero.skills.items()},
        "mutations": {short(key, "mutations"): n for key, n in folded.body.mutations.items()},
        "gifts": [short(gift, "gifts") for gift in hero.gifts],
        "patron": hero.patron,
        "equipped": [short(item.kind, "items") for item in hero.worn],
    }
    if explain:
        data["explain"] = {
            name: [reason._asdict() for reason in folded.explain(name)]
            for name in content.stat_named
        }
    return data
