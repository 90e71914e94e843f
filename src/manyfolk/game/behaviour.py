"""What a monster does with its turn."""

from collections.abc import Iterator
from itertools import filterfalse

from manyfolk.content.words import Flag, Stat
from manyfolk.game.changes import put
from manyfolk.game.combat import attack
from manyfolk.game.grid import STEPS, Cell, beside, distance, is_inside, span, step_toward
from manyfolk.game.site import TRAIL, is_safe
from manyfolk.game.walking import FAR
from manyfolk.game.world import World
from manyfolk.rules.clock import TURN, attack_ticks, step_ticks, ticks
from manyfolk.rules.creature import Creature
from manyfolk.rules.sheet import Sheet

_HEEL = 2  # how near an ally keeps
_DOZE = 3 * TURN  # between the turns of one that is too far off to matter


class Habits:
    """What a turn needs from a sheet, looked up once."""

    def __init__(self, sheet: Sheet) -> None:
        flags = sheet.flags
        self.idle = Flag.HELPLESS in flags or sheet[Stat.PACE] <= 0
        self.pause = ticks(sheet)
        self.stride = step_ticks(sheet)
        self.swing = attack_ticks(sheet)
        self.erratic = sheet[Stat.ERRATIC]
        self.flees_below = 101 if Flag.AFRAID in flags else sheet[Stat.FLEES_BELOW]
        self.rooted = Flag.HELD in flags
        self.reach = max((method.reach[1] for method in sheet.body.methods), default=1)


def habits_of(sheet: Sheet) -> Habits:
    habits: Habits | None = sheet.memo.get(Habits)
    if habits is None:
        habits = sheet.memo[Habits] = Habits(sheet)
    return habits


def take_turn(world: World, monster: Creature) -> int:
    """Gives the ticks that it took."""
    apart = distance(monster.cell, world.hero.cell)
    if apart > TRAIL and not monster.ally:
        return _DOZE
    habits, habitat = habits_of(monster.sheet), monster.sheet.body.habitat
    if habits.idle or (monster.hidden and apart > 1 and not habitat):
        return habits.pause
    taken = _act(world, monster, habits, apart)
    if habitat and monster.hp > 0:
        _lurk(world, monster, habits.reach)
    return taken


def _act(world: World, monster: Creature, habits: Habits, apart: int) -> int:
    hero = world.hero
    if habits.erratic and world.stream.percent(habits.erratic):
        return _drift(world, monster, habits)
    foe = None if monster.peaceful else _choose_foe(world, monster, apart)
    if foe is None:
        if apart > _HEEL if monster.ally else _is_hunting(world, monster):
            return _approach(world, monster, hero.cell, habits)
        return _drift(world, monster, habits)
    fleeing = 100 * monster.hp < habits.flees_below * monster.max_hp
    if fleeing and _retreat(world, monster, foe.cell, habits):
        return habits.stride
    if foe is not hero:
        apart = distance(monster.cell, foe.cell)
    if apart <= habits.reach and attack(world, monster, foe):
        return habits.swing
    if apart == 1 or fleeing:
        return habits.pause
    return _approach(world, monster, foe.cell, habits)


def _is_hunting(world: World, monster: Creature) -> bool:
    return not monster.peaceful and monster.hunts_until > world.turn


def _strays(world: World, monster: Creature, cell: Cell) -> bool:
    """Whether this step would take it out of its habitat. One that is stranded goes anywhere."""
    if (habitat := monster.sheet.body.habitat) is None:
        return False
    terrain = world.site.terrain
    return habitat in terrain(monster.cell).tagged and habitat not in terrain(cell).tagged


def _lurk(world: World, monster: Creature, reach: int) -> None:
    """Out of reach it keeps under cover, so that it cannot be shot at leisure from the edge."""
    aloof = distance(monster.cell, world.hero.cell) > reach and not monster.ally
    monster.hidden = aloof and monster.sheet.body.habitat in world.site.terrain(monster.cell).tagged
    if monster.hidden:
        monster.spotted = False


def perceives(world: World, monster: Creature, other: Creature) -> bool:
    """Anything beside it, and otherwise what it can see."""
    return distance(monster.cell, other.cell) == 1 or _sees(world, monster, other)


def _sees(world: World, monster: Creature, other: Creature) -> bool:
    flags = monster.sheet.flags
    veiled = Flag.INVISIBLE in other.sheet.flags and Flag.SEES_INVISIBLE not in flags
    return not (veiled or Flag.BLIND in flags) and monster.cell in world.site.sight(other.cell)


def _choose_foe(world: World, monster: Creature, from_hero: int) -> Creature | None:
    hero, occupants = world.hero, world.site.occupants
    if monster.ally:
        # Foes far from the hero do not act, so an ally that ranged ahead would win unopposed.
        sight = world.site.sight(monster.cell) & world.site.sight(hero.cell)
        foes = [
            each
            for each in world.floor.monsters
            if each.cell in sight and monster.opposes(each) and not each.hidden
        ]
        return min(foes, key=lambda each: distance(monster.cell, each.cell), default=None)
    if from_hero > 1:
        for other in map(occupants.get, beside(monster.cell)):
            if other and other.ally:
                return other
        if not _sees(world, monster, hero):
            return None
    monster.hunts_until = world.turn + world.rules.monsters.memory
    return hero


def _approach(world: World, monster: Creature, goal: Cell, habits: Habits) -> int:
    for cell in () if habits.rooted else _ways_toward(world, monster, goal):
        if _step(world, monster, cell):
            return habits.stride
    return habits.pause


def _ways_toward(world: World, monster: Creature, goal: Cell) -> Iterator[Cell]:
    """The steps worth trying, best first."""
    site, here, after_hero = world.site, monster.cell, goal == world.hero.cell
    # Straight on is nearly always right, and costs no search. The hero's sight is already known.
    if here in site.sight(goal) if after_hero else goal in site.sight(here):
        yield here + step_toward(here, goal)
    free = filterfalse(site.occupants.__contains__, beside(here))
    if after_hero and Flag.TUNNELS not in monster.sheet.flags:
        trail = site.trail(goal)
        if (far := trail[here]) < FAR:
            yield from sorted([c for c in free if trail[c] < far], key=trail.__getitem__)
            return
    far = span(here, goal)
    yield from sorted([c for c in free if span(c, goal) < far], key=lambda c: span(c, goal))


def _retreat(world: World, monster: Creature, danger: Cell, habits: Habits) -> bool:
    here = monster.cell
    away = [cell for cell in beside(here) if distance(cell, danger) > distance(here, danger)]
    away.sort(key=lambda cell: -span(cell, danger))
    return not habits.rooted and any(_step(world, monster, cell) for cell in away)


def _drift(world: World, monster: Creature, habits: Habits) -> int:
    cell = monster.cell + world.stream.choice(STEPS)
    stays = habits.rooted or _strays(world, monster, cell)
    if stays or not world.site.is_free(cell, monster.sheet):
        return habits.pause
    put(world, monster, cell)
    return habits.stride


def _step(world: World, monster: Creature, cell: Cell) -> bool:
    """Enter a square, or else open it or dig at it."""
    site, flags = world.site, monster.sheet.flags
    if cell in site.occupants or not is_inside(cell) or _strays(world, monster, cell):
        return False
    terrain = site.terrain(cell)
    if is_safe(monster.sheet, terrain):
        put(world, monster, cell)
        return True
    becomes = terrain.dug_to if Flag.TUNNELS in flags else None
    if terrain.opens_to and Flag.NO_HANDS not in flags and cell not in world.floor.hidden:
        becomes = terrain.opens_to
    if becomes:
        site.set_terrain(cell, becomes)
    return becomes is not None
