"""Which monsters suit a floor, and making one."""

from manyfolk.content import Content, remembered
from manyfolk.content.monsters import Monster
from manyfolk.content.words import Flag
from manyfolk.dice import Formula, Overlay, Stream
from manyfolk.rules.creature import Creature
from manyfolk.rules.ratings import base_sheet, difficulty
from manyfolk.rules.scopes import Live, Setting
from manyfolk.rules.sheet import refold


@remembered
def spawn_weights(
    content: Content, depth: int, hero_level: int, alignment: int | None
) -> dict[Monster, int]:
    """How often each kind is drawn. `alignment` is the floor's: -1, 0, 1 or None."""
    rules = content.rulebook.monsters
    place = {
        "depth": depth,
        "aligned": int(alignment is not None),
        "floor_alignment": alignment or 0,
    }
    weights = {}
    for rating, monsters in _by_difficulty(content).items():
        if rules.fits.value({"difficulty": rating, "depth": depth, "hero_level": hero_level}):
            for monster in monsters:
                weights[monster] = rules.weight.value(Overlay(base_sheet(content, monster), place))
    return {monster: weight for monster, weight in weights.items() if weight > 0}


@remembered
def _by_difficulty(content: Content) -> dict[int, list[Monster]]:
    # Sorted by id, so that reordering a pack does not change a game.
    groups: dict[int, list[Monster]] = {}
    for _, monster in sorted(content.monsters.items()):
        groups.setdefault(difficulty(content, monster), []).append(monster)
    return groups


def is_essential(content: Content, kind_id: str | None) -> bool:
    """The game could not be won without it, so it leaves only by dying, and never changes."""
    return kind_id is not None and kind_id == content.rulebook.world.goal


def can_wipe_out(content: Content, monster: Monster) -> bool:
    flags = base_sheet(content, monster).flags
    return Flag.GENOCIDABLE in flags and not is_essential(content, monster.id)


def specimen(content: Content, monster: Monster) -> Creature:
    """One of this kind at its base level, for formulas to be asked about."""
    creature = Creature(monster=monster.id)
    creature.sheet = base_sheet(content, monster)
    creature.level = creature.sheet["level"]
    return creature


def make_monster(
    content: Content,
    monster: Monster,
    stream: Stream,
    setting: Setting,
    hero: Creature,
    level: int | None = None,
) -> Creature:
    """At the level given, or else at one that suits the depth and the hero."""
    creature = specimen(content, monster)
    if level is None:
        level = content.rulebook.monsters.level.roll(stream, Live(creature, setting, hero))
    creature.level = level
    refold(content, creature)
    rolled = hit_points(content, monster).roll(stream, creature.sheet)
    creature.hp = creature.max_hp = max(1, rolled)
    return creature


def hit_points(content: Content, monster: Monster) -> Formula:
    """To be rolled against the sheet of one of this kind."""
    return monster.hit_points or content.rulebook.monsters.hit_points
