"""What every handler works on: the state, its content, and the events so far."""

from functools import lru_cache

from manyfolk.content import Content, remembered
from manyfolk.content.words import Flag, Stat
from manyfolk.dice import Stream
from manyfolk.game.events import (
    HERO,
    SOMETHING,
    Event,
    Happened,
    Happening,
    ItemAction,
    ItemEvent,
    ItemLook,
    Who,
)
from manyfolk.game.floor import Floor
from manyfolk.game.grid import Cell, disc, distance
from manyfolk.game.site import Site
from manyfolk.game.state import State
from manyfolk.rules.clock import TURN
from manyfolk.rules.creature import Creature
from manyfolk.rules.items import Item
from manyfolk.rules.spawning import is_essential

_COLOURS = ("red", "green", "brown", "blue", "magenta", "cyan", "yellow", "white", "orange")
_who = lru_cache(maxsize=1024)(Who)  # twice as quick as making one for each event


@lru_cache(maxsize=4096)
def _glow(cell: Cell, radius: int) -> frozenset[Cell]:
    return frozenset(disc(cell, radius))


@remembered
def _sorted_kinds(content: Content) -> list[str]:
    return sorted(content.monsters)


class Refusal(Exception):
    """A command that cannot be carried out. It must be raised before anything has changed."""


class World:
    floor: Floor
    site: Site

    def __init__(self, content: Content, state: State, stream: Stream) -> None:
        self.content, self.state, self.stream = content, state, stream
        self.rules = content.rulebook
        self.hero = state.hero
        self.turn = state.now // TURN
        self.events: list[Event] = []
        self.emit = self.events.append
        self.visible: frozenset[Cell] = frozenset()
        self.bound_for: int | None = None
        """A floor that the hero will be moved to, as soon as the effects in hand are done."""
        self.fallen: list[Creature] = []
        """Monsters that have just died, and may yet burst."""
        self.feels_light = "lit" in content.variables_read
        self.sparring = False
        """The fight is only being tried out, so it teaches nothing."""
        self.nesting = 0
        self.effects_run = 0

    @property
    def depth(self) -> int:
        return self.state.depth

    def settle_on(self, floor: Floor, like: Site | None = None) -> None:
        """`like` is the site of a floor with the same terrain, to save surveying it again."""
        self.floor, self.site = floor, Site(self.content, floor, like)
        self.state.depth = floor.depth
        self.state.floors[floor.depth] = floor

    # --- What the hero perceives ---

    def look(self) -> None:
        """Bring `visible` and the hero's memory up to date."""
        hero = self.hero
        sheet = hero.sheet
        key = hero.cell, 0 if Flag.BLIND in sheet.flags else sheet[Stat.LIGHT]
        visible = self.site.views.get(key)
        if visible is None:
            visible = self.site.views[key] = self._look_anew(*key)
        self.visible = visible

    def _look_anew(self, cell: Cell, light: int) -> frozenset[Cell]:
        floor, site = self.floor, self.site
        lit, known, tiles, in_sight = floor.lit, floor.known, floor.tiles, site.sight(cell)
        near = in_sight & _glow(cell, min(light, 2 * self.rules.world.sight))
        visible = near.union([each for each in in_sight if lit[each]]) if light else near
        for each in visible:
            known[each] = tiles[each]
        for each in visible.intersection(floor.hidden):
            known[each] = site.apparent(each)
        for each in visible.intersection(floor.items):
            for item in floor.items[each]:
                item.seen = True
        return visible

    def sees(self, creature: Creature) -> bool:
        """By sight, infravision, telepathy or detection."""
        hero, flags = self.hero, creature.sheet.flags
        if creature is hero or creature.sensed_until > self.turn:
            return True
        mine = hero.sheet.flags
        sensed = Flag.TELEPATHY in mine and Flag.MINDLESS not in flags
        if sensed and distance(hero.cell, creature.cell) <= self.rules.world.telepathy:
            return True
        if creature.hidden or Flag.BLIND in mine:
            return False
        if Flag.INVISIBLE in flags and Flag.SEES_INVISIBLE not in mine:
            return False
        return creature.cell in self.visible or (
            Flag.INFRAVISIBLE in flags
            and distance(hero.cell, creature.cell) <= hero.sheet[Stat.INFRAVISION]
            and creature.cell in self.site.sight(hero.cell)
        )

    def locates(self, monster: Creature) -> bool:
        """Whether the hero sees it, or has just traded blows with it and is still beside it."""
        felt = monster.felt_until > self.turn and distance(monster.cell, self.hero.cell) == 1
        return felt or self.sees(monster)

    def foes_in_sight(self) -> list[Creature]:
        """The hostile monsters that the hero locates with nothing between, nearest first."""
        here = self.hero.cell
        sight = self.site.sight(here)
        foes = [
            each
            for each in self.floor.monsters
            if each.cell in sight and not (each.ally or each.peaceful) and self.locates(each)
        ]
        return sorted(foes, key=lambda each: distance(here, each.cell))

    def who(self, creature: Creature) -> Who:
        if creature is self.hero:
            return HERO
        if not self.sees(creature):
            return SOMETHING
        kind = creature.monster
        if Flag.HALLUCINATING in self.hero.sheet.flags and not is_essential(self.content, kind):
            # Not drawn from a stream: looking at the game must never change it.
            kinds = _sorted_kinds(self.content)
            kind = kinds[(creature.id * 7919 + self.turn * 104_729) % len(kinds)]
        return _who(creature.id, kind, creature.ally)

    def knows(self, kind_id: str) -> bool:
        return kind_id not in self.state.disguises or kind_id in self.state.known_kinds

    def look_of(self, item: Item, known: bool = False) -> ItemLook:
        """`known` shows it all, as a shop does."""
        content, kind = self.content, self.content.items[item.kind]
        disguise = self.state.disguises.get(item.kind, "")
        named, known = known or self.knows(item.kind), known or item.known
        return ItemLook(
            item.kind if named else None,
            disguise,
            kind.glyph,
            _COLOURS[sum(disguise.encode()) % len(_COLOURS)] if disguise else kind.colour,
            item.count,
            item.plus if known else None,
            item.blessing if known else None,
            tuple(each for each in item.qualities if known or content.qualities[each].obvious),
            item.charges if known and (kind.charges or kind.recharge) else None,
            item.monster,
            item.letter,
            item.worn,
        )

    def seeming(self, item: Item) -> Item:
        """A copy with no more to it than the hero knows."""
        look, part = self.look_of(item), item.part(item.count)
        part.plus, part.blessing = look.plus or 0, look.blessing or 0
        part.qualities = list(look.qualities)
        return part

    def tell_of(self, creature: Creature, what: Happening) -> None:
        """If the hero can see it."""
        if self.sees(creature):
            self.emit(Happened(self.who(creature), what))

    def tell(self, action: ItemAction, item: Item, gold: int = 0) -> None:
        self.emit(ItemEvent(action, self.look_of(item), gold))
