"""A lit room in a real game, for playing one situation through commands."""

import manyfolk
from manyfolk import Build, Game, commands, events
from manyfolk.content import find
from manyfolk.game import arrivals, changes, loot
from manyfolk.game.context import Context
from manyfolk.game.floor import Floor
from manyfolk.game.game import new_world
from manyfolk.game.grid import CELLS, Direction, at, is_inside
from manyfolk.game.state import Start
from manyfolk.rules.birth import full_charges, named_item
from manyfolk.rules.creature import FOREVER
from manyfolk.rules.ratings import base_level

CENTRE = at(30, 18)


class Arena:
    """The hero stands in the middle. Places are given as steps east and south of there.

    Setting up goes behind the player's back. What is being tested should go through `do`.
    """

    def __init__(
        self,
        species="human",
        cls="warrior",
        level=1,
        *,
        seed=1,
        gear=(),
        depth=1,
        content=None,
        choices=(),
    ):
        self.content = content or manyfolk.load()
        build = Build(species, cls, level, choices=tuple(choices), gear=gear)
        self.world = world = new_world(self.content, Start(build, seed, depth))
        floor = Floor(depth, "core:halls", up=CENTRE, down=CENTRE)
        edge, ground = floor.code("core:bedrock"), floor.code("core:floor")
        floor.tiles[:] = _ROOM.translate(bytes([edge, ground]).ljust(256))
        floor.lit[:] = b"\1" * CELLS
        floor.aged_until = world.turn
        world.settle_on(floor)
        world.state.next_wanderer, world.state.deepest = 10**9, depth
        self.game, self.hero = Game(world), world.hero
        self.view = self.game.view
        changes.put(world, self.hero, CENTRE)
        self.events = []
        """Every event since the arena was made."""
        self.settle()

    # --- Playing ---

    def do(self, command):
        """Perform a command that must not be refused, and give its events."""
        happened = self.attempt(command)
        assert not any(isinstance(each, events.Refused) for each in happened), happened
        return happened

    def attempt(self, command):
        happened = self.game.perform(command)
        assert all(manyfolk.describe(self.content, each) for each in happened)
        self.events += happened
        return happened

    def refusal(self, command):
        """Why a command is refused, or None if it was carried out."""
        return next((e.why for e in self.attempt(command) if isinstance(e, events.Refused)), None)

    def wait(self, turns=1):
        return [e for _ in range(turns) if not self.game.outcome for e in self.do(commands.Wait())]

    def attack(self):
        """Attack whatever stands one step east."""
        return self.do(commands.Attack(Direction.EAST))

    def cast(self, name, **arguments):
        """Cast, with mana topped up, until it does not fail; give the events of that try."""
        for _ in range(200):
            self.hero.mana = max(self.hero.mana, 999)
            happened = self.do(commands.Cast(name, **arguments))
            if not any(isinstance(e, events.Invoked) and e.failed for e in happened):
                return happened
        raise AssertionError(f"{name} never worked")

    def said(self, happened=None):
        return " ".join(manyfolk.describe(self.content, e) for e in happened or self.events)

    # --- Setting up ---

    def settle(self):
        """Call this after changing the hero's fields by hand."""
        changes.feed(self.world, self.hero, 0)
        changes.refresh(self.world, self.hero)
        self.world.look()
        self.world.events.clear()

    def cell(self, east=1, south=0):
        return CENTRE + at(east, south)

    def spawn(self, name, east=1, south=0, *, level=None, hp=None, still=False):
        """A hostile, awake monster, at its base level. A `still` one never takes a turn."""
        kind = find(self.content.monsters, name, "monster")
        level = base_level(self.content, kind) if level is None else level
        monster = arrivals.spawn(self.world, kind, self.cell(east, south), self.world.stream, level)
        monster.peaceful = monster.hidden = False
        monster.spotted = True
        if hp:
            monster.hp = monster.max_hp = hp
        if still:
            monster.ready = 10**15
        self.settle()
        return monster

    def item(self, name, known=True, **fields):
        item = named_item(self.content, name)
        item.charges, item.known = full_charges(self.content, item, self.world.stream, 1), known
        if "monster" in fields:
            fields["monster"] = find(self.content.monsters, fields["monster"], "monster").id
        for field, value in fields.items():
            setattr(item, field, value)
        if known:
            loot.learn_kind(self.world, item)
        return item

    def give(self, name, known=True, **fields):
        """Into the pack, as in `give("+2 elven dagger")`. Commands take its `letter`."""
        item = loot.give(self.world, self.hero, self.item(name, known, **fields))
        self.settle()
        return item

    def lay(self, name, east=0, south=0, **fields):
        """On the floor, as in `lay("corpse", monster="jackal", age=300)`."""
        loot.drop(self.world, item := self.item(name, **fields), self.cell(east, south))
        self.settle()
        return item

    def pile(self, east=0, south=0):
        return self.world.floor.items.get(self.cell(east, south), [])

    def build(self, name, east=0, south=0):
        terrain = find(self.content.terrain, name, "terrain")
        self.world.site.set_terrain(self.cell(east, south), terrain.id)
        changes.feel_ground(self.world, self.hero)
        self.settle()

    def terrain(self, east=0, south=0):
        return self.world.site.terrain(self.cell(east, south))

    def teach(self, name):
        """Let the hero cast a spell that it has no book for."""
        self.hero.spells.append(find(self.content.spells, name, "spell").id)

    def afflict(self, name, turns=FOREVER, who=None):
        status = find(self.content.statuses, name, "status")
        changes.set_status(Context(self.world, who or self.hero), status, turns)
        self.settle()

    def toughen(self, hp=100_000):
        """Give the hero enough hit points to outlast the test."""
        self.hero.hp_gains[0] += hp
        self.settle()
        self.hero.hp = self.hero.max_hp

    def has(self, name, who=None):
        """Whether the hero, or a monster, has a status."""
        return find(self.content.statuses, name, "status").id in (who or self.hero).statuses


_ROOM = bytes(map(is_inside, range(CELLS)))


def only(kind, happened):
    """The events of one kind."""
    return [each for each in happened if isinstance(each, kind)]
