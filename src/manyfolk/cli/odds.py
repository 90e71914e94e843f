"""`manyfolk odds`."""

from dataclasses import asdict

from manyfolk.cli.options import Many, Packs, named
from manyfolk.cli.output import Json, print_json, say
from manyfolk.content import load
from manyfolk.lab.odds import finished, work_out
from manyfolk.lab.odds.duel import MELEE, typical_duel
from manyfolk.prose.grammar import a_monster
from manyfolk.prose.odds import summary
from manyfolk.rules.birth import Build


def odds(
    species: str,
    cls: str,
    monster: str,
    /,
    *,
    level: int = 1,
    using: str = MELEE,
    equip: Many = (),
    choose: Many = (),
    apart: int | None = None,
    sample: int | None = None,
    seed: int = 0,
    packs: Packs = (),
    as_json: Json = False,
) -> None:
    """Say who wins a stand-up fight, with gear and skills typical of the level.

    Args:
        species: The hero's species.
        cls: The hero's class.
        monster: The foe, at its base level and with its mean hit points.
        level: The hero's level.
        using: `melee`, `launcher`, or the name of a spell or power.
        equip: An item to have instead of the typical gear. Repeat it for more.
        choose: One of the class's choices at birth, such as a realm.
        apart: How many squares apart they start. By default 1, or 5 from a foe that breathes.
        sample: Fight it this many times in the real game, even if the odds could be exact.
        seed: For the hero's hit points and attributes, and for the sample.
    """
    content = load(*packs)
    folk, calling = named(content.species, species, "species"), named(content.classes, cls, "class")
    kind = named(content.monsters, monster, "monster")
    build = Build(folk.id, calling.id, level, choose, gear=equip or "typical")
    duel = typical_duel(content, build, kind.id, using, apart, seed)
    result = finished(work_out(duel, sample, seed))
    if as_json:
        sides = {"species": folk.id, "class": calling.id, "monster": kind.id}
        print_json({**sides, "level": duel.hero.level, **asdict(result)})
        return
    say(
        f"{folk.name} {calling.name}, level {duel.hero.level} ({result.hero_hp} hp), "
        f"against {a_monster(content, kind.id)} ({result.monster_hp} hp)"
    )
    say("\n".join(summary(result)))
