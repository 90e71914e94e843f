"""Fighting a duel many times in the real game.

The foe stands at the dead end of a passage, so it cannot run. Behind the hero is a room, where
whatever is summoned or teleported has somewhere to go.
"""

from math import sqrt

from manyfolk.dice import Stream
from manyfolk.game import commands
from manyfolk.game.arrivals import banish
from manyfolk.game.events import Refused
from manyfolk.game.floor import Floor
from manyfolk.game.game import Game
from manyfolk.game.grid import CELLS, DIRECTION_OF, at, distance, square
from manyfolk.game.site import Site
from manyfolk.game.state import Start, State
from manyfolk.game.world import World
from manyfolk.lab.odds.duel import Duel, will_pay
from manyfolk.lab.odds.result import MAX_TURNS, Odds, Work
from manyfolk.rules.birth import Build
from manyfolk.rules.clock import TURN
from manyfolk.rules.creature import Creature

_HERO = at(30, 18)
_ROOM_RADIUS = 4
_AFTERMATH = 100  # turns for which what the foe did is left to take its course
_FEWEST = 30  # fights, however long they take
_Z = 1.96


def fight_out(duel: Duel, most: int, seed: int, why: str, patience: float) -> Work[Odds]:
    yield
    stream, ring = Stream(seed, "sampled odds"), _Ring(duel)
    fights = played = won = lost = elapsed = hp_lost = 0
    while fights < most and (played < patience * TURN or fights < _FEWEST):
        yield
        game, foe = ring.open(stream)
        yield
        world, hero = game.world, game.world.hero
        began, hp = world.state.now, hero.hp
        while foe.hp > 0 and _goes_on(world, duel, MAX_TURNS):
            hp = hero.hp
            _act(game, duel, foe)
            hero.satiation = duel.hero.satiation
            yield
        length, hp = hero.ready - began, min(hp, hero.hp)
        if foe.hp <= 0:
            yield from _aftermath(game, duel)
        fights, played = fights + 1, played + length
        died, beaten = world.state.outcome == "died", foe.hp <= 0
        lost, elapsed = lost + died, elapsed + length * (died or beaten)
        if beaten and not died:
            won, hp_lost = won + 1, hp_lost + duel.hero.hp - hp
    turns = elapsed / (won + lost) / TURN if won + lost else MAX_TURNS
    figures = won / fights, lost / fights, turns, hp_lost / max(1, won)
    return Odds(*figures, duel.hero.hp, duel.foe.hp, "sampled", why, fights, _wilson(won, fights))


def _goes_on(world: World, duel: Duel, turns: int) -> bool:
    return not world.state.outcome and world.depth == duel.depth and world.turn < duel.turn + turns


def _act(game: Game, duel: Duel, foe: Creature) -> None:
    here = game.world.hero.cell
    wishes: list[commands.Command] = []
    if duel.power and will_pay(duel.content, game.world.hero, duel.power):
        wishes.append(commands.Cast(duel.power.id, aim=foe.cell))
    if duel.shoots:
        wishes.append(commands.Fire(foe.cell))
    if distance(here, foe.cell) == 1:
        wishes.append(commands.Attack(DIRECTION_OF[foe.cell - here]))
    elif way := game.view.route(foe.cell):
        wishes.append(commands.Move(DIRECTION_OF[way[0] - here]))
    for wish in (*wishes, commands.Wait()):
        events = game.perform(wish)
        if not (events and isinstance(events[0], Refused)):
            return


def _aftermath(game: Game, duel: Duel) -> Work[None]:
    """A hero who wins and then dies of it has not won."""
    world = game.world
    for monster in world.floor.monsters[:]:
        banish(world, monster)
    statuses, until = world.content.statuses, world.turn - duel.turn + _AFTERMATH

    def is_ailing() -> bool:
        caught = (statuses[each] for each in world.hero.statuses if each not in duel.hero.statuses)
        return any(status.expires or status.tone in ("bad", "danger") for status in caught)

    while is_ailing() and _goes_on(world, duel, until):
        game.perform(commands.Wait())
        yield


class _Ring:
    def __init__(self, duel: Duel) -> None:
        self.duel, content = duel, duel.content
        plan = next(p for _, p in sorted(content.floors.items()) if p.depths[1] >= 1)
        floor = Floor(duel.depth, plan.id, up=_HERO, down=_HERO)
        floor.tiles[:] = bytes([floor.code(plan.edge)]) * CELLS
        floor.lit[:] = bytes([duel.hero.lit]) * CELLS  # so that a step does not change the hero
        room = square(_HERO - _ROOM_RADIUS - 1, _ROOM_RADIUS)
        for cell in (*room, *range(_HERO, _HERO + duel.apart + 1)):
            floor.tiles[cell] = floor.code(plan.ground)
        for cell, creature in ((_HERO, duel.hero), (_HERO + duel.apart, duel.foe)):
            floor.tiles[cell] = floor.code(creature.ground or plan.ground)
        self.floor, self.site = floor, Site(content, floor)

    def open(self, stream: Stream) -> tuple[Game, Creature]:
        duel, now = self.duel, self.duel.turn * TURN
        hero, foe = duel.hero.clone(), duel.foe.clone()
        hero.cell, foe.cell, hero.practice = _HERO, _HERO + duel.apart, 0
        hero.ready = foe.ready = now
        foe.hunts_until, foe.spotted = duel.turn + 2 * MAX_TURNS, True
        start = Start(Build("", ""), 0, duel.depth)
        state = State(start, hero, now, next_wanderer=10**9, last_id=foe.id, depth=duel.depth)
        state.pack_aged_until = duel.turn
        world, model = World(duel.content, state, stream), self.floor
        world.sparring = True
        floor = Floor(duel.depth, model.plan, None, model.palette[:], monsters=[foe])
        floor.daylight = hero.sunlit
        floor.tiles[:], floor.known[:], floor.lit[:] = model.tiles, model.tiles, model.lit
        world.settle_on(floor, like=self.site)
        world.site.occupants[hero.cell] = hero
        world.look()
        return Game(world), foe


def _wilson(won: int, fights: int) -> tuple[float, float]:
    centre = (won + _Z**2 / 2) / (fights + _Z**2)
    margin = _Z * sqrt(won * (fights - won) / fights + _Z**2 / 4) / (fights + _Z**2)
    return max(0.0, centre - margin), min(1.0, centre + margin)
