"""Running effects: who they are from and for, and the moments that set them off."""

from collections.abc import Callable
from typing import Any, TypeVar, get_type_hints

from manyfolk.content.effects import BaseEffect, Effect, Effects
from manyfolk.content.traits import Trigger
from manyfolk.content.words import Moment
from manyfolk.dice import Formula, Overlay
from manyfolk.game.events import Said
from manyfolk.game.grid import Cell, distance
from manyfolk.game.world import World
from manyfolk.rules.blows import concerns
from manyfolk.rules.body import Source
from manyfolk.rules.creature import Creature
from manyfolk.rules.items import Item, facts_of
from manyfolk.rules.needs import MAX_EFFECTS
from manyfolk.rules.ratings import base_sheet
from manyfolk.rules.scopes import read_live
from manyfolk.rules.sheet import Sheet

# Triggers can set each other off in ways that no check at load can foresee.
MAX_NESTING = 24

E = TypeVar("E", bound=BaseEffect)
_HANDLERS: dict[type, Callable[["Context", Any], None]] = {}
_NUMBERS = frozenset(("amount", "damage", "resisted", "rank"))


class Context:
    """The circumstances of an effect, and the scope of its formulas."""

    facing: Sheet | None = None
    """The source's sheet, if it faces a blow, a spell or an item."""
    cause = ""
    """What to blame for a death, if not the source."""
    amount = damage = resisted = rank = 0
    dying = False
    lingering = False
    """Whether it comes of the passing of time."""
    power: int | None = None
    cell: Cell | None = None
    """The square concerned, if not the target's."""
    aim: Cell | None = None
    item: Item | None = None
    chosen: Item | None = None
    monster: str | None = None

    def __init__(self, world: World, source: Creature, target: Creature | None = None) -> None:
        self.world, self.source, self.target = world, source, target or source

    def but(self, **changes: object) -> "Context":
        other = Context.__new__(Context)
        other.__dict__ = self.__dict__ | changes
        return other

    def with_item(self, item: Item, tags: frozenset[str] = frozenset()) -> "Context":
        facts = facts_of(self.world.content, item)
        return self.but(item=item, facing=self.source.sheet.toward(tags, facts))

    @property
    def place(self) -> Cell:
        return self.target.cell if self.cell is None else self.cell

    def __getitem__(self, name: str) -> int:
        if name in _NUMBERS:
            return int(getattr(self, name))
        source = self.source
        prefix = name[:7]
        if prefix == "target.":
            return read_live(self.target, self.target.sheet, self.world, name[7:])
        if prefix == "corpse.":
            content, kind = self.world.content, self.item.monster if self.item else None
            return base_sheet(content, content.monsters[kind])[name[7:]] if kind else 0
        if name == "power":
            return source.level if self.power is None else self.power
        if name == "distance":
            return distance(source.cell, self.place)
        return read_live(source, self.facing or source.sheet, self.world, name)

    def roll(self, formula: Formula) -> int:
        constant = formula.constant
        return formula.roll(self.world.stream, self) if constant is None else constant

    def say(self, text: str, tone: str = "plain") -> None:
        world = self.world
        if text and world.sees(self.target):
            item = world.look_of(self.item.part(1)) if self.item else None
            world.emit(Said(text, tone, world.who(self.source), world.who(self.target), item))


def handles(handler: Callable[[Context, E], None]) -> Callable[[Context, E], None]:
    """Make a function the handler of the effect that its `effect` parameter is annotated with."""
    _HANDLERS[get_type_hints(handler)["effect"]] = handler
    return handler


def run(context: Context, effects: Effects) -> None:
    for effect in effects:
        attempt(context, effect)


def attempt(context: Context, effect: Effect) -> bool:
    """Carry out one effect. False if its `when` or `chance` kept it from everyone."""
    world = context.world
    world.effects_run += 1
    if world.nesting >= MAX_NESTING or world.effects_run > MAX_EFFECTS or world.state.outcome:
        return False
    passed = False
    world.nesting += 1
    try:
        for each in (context,) if effect.on == "target" else _targeted(context, effect.on):
            if each.roll(effect.when) and world.stream.percent(each.roll(effect.chance)):
                passed = True
                if not (effect.save and _saves(each, effect.save)):
                    _HANDLERS[type(effect)](each, effect)
    finally:
        world.nesting -= 1
    return passed


def _targeted(context: Context, on: str) -> list[Context]:
    world, source = context.world, context.source
    if on == "source":
        found = [source]
    elif on == "aimed":
        there = world.site.occupants.get(context.aim or 0)
        found = [there] if there and there.cell in world.site.sight(source.cell) else []
    else:
        found = foes_around(world, source, 1 if on == "adjacent" else None)
    return [context.but(target=each, cell=None) for each in found]


def foes_around(world: World, creature: Creature, radius: int | None) -> list[Creature]:
    sight = world.site.sight(creature.cell)
    return [
        each
        for each in (world.hero, *world.floor.monsters)
        if each.cell in sight
        and creature.opposes(each)
        and (radius is None or distance(creature.cell, each.cell) <= radius)
    ]


def _saves(context: Context, save_id: str) -> bool:
    world = context.world
    context = context.but(
        facing=(context.facing or context.source.sheet).against(context.target.sheet)
    )
    needs = world.content.saves[save_id].needs.value(context.target.sheet)
    chance = world.rules.combat.save_chance.value(Overlay(context, {"needs": needs}))
    saved = world.stream.percent(chance)
    if saved and context.target.hp > 0:
        world.tell_of(context.target, "saved")
    return saved


def fire(context: Context, moment: Moment, tags: frozenset[str] = frozenset()) -> None:
    """Set off the source's triggers for a moment."""
    for source, trigger in context.source.sheet.body.triggers.get(moment, ()):
        if concerns(trigger, tags):
            pull(context, source, trigger)


def pull(context: Context, source: Source, trigger: Trigger) -> None:
    if source.rank != context.rank:
        context = context.but(rank=source.rank)
    if context.roll(trigger.when):
        run(context.but(cause=context.cause or source.name), trigger.effects)
