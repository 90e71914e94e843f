"""Checking what a command names: its item, its aim and its monster."""

from manyfolk.content import effects as e
from manyfolk.content import find
from manyfolk.content.words import Flag, Stat
from manyfolk.errors import ManyfolkError
from manyfolk.game import commands
from manyfolk.game.context import Context
from manyfolk.game.effects.items import suits
from manyfolk.game.grid import CELLS, STEPS, Cell
from manyfolk.game.world import Refusal, World
from manyfolk.rules.grants import why_not_worship
from manyfolk.rules.items import Item
from manyfolk.rules.needs import needs, unfolded
from manyfolk.rules.spawning import can_wipe_out


def carried(world: World, letter: str) -> Item:
    for item in world.hero.items:
        if item.letter == letter:
            return item
    raise Refusal("You have no such item.")


def at_hand(world: World, name: str | int) -> Item:
    """By its letter in the pack, or its place in the pile underfoot."""
    if isinstance(name, str):
        return carried(world, name)
    pile = world.floor.items.get(world.hero.cell, [])
    if not 0 <= name < len(pile):
        raise Refusal("There is no such item here.")
    return pile[name]


def aim_at(world: World, aim: Cell | None) -> Cell:
    """Where it really goes. This may draw on chance, so nothing can be refused after it."""
    hero = world.hero
    if aim is None:
        aim = next((foe.cell for foe in world.foes_in_sight()), None)
    if aim is None:
        raise Refusal("There is nothing in sight to aim at.")
    if not 0 <= aim < CELLS:
        raise Refusal("That is off the map.")
    astray = Flag.CONFUSED in hero.sheet.flags and world.stream.percent(hero.sheet[Stat.ERRATIC])
    return hero.cell + world.stream.choice(STEPS) if astray else aim


def prepared(context: Context, effects: e.Effects, command: commands.Aimed) -> Context:
    """The context with all that these effects need from the command."""
    world, wanted = context.world, needs(context.world.content, effects)
    chosen, monster = None, None
    if wanted.item:
        if command.chosen is None:
            raise Refusal("You must choose an item for that.")
        chosen = carried(world, command.chosen)
        if not could_suit(context, effects, chosen):
            raise Refusal("That would do nothing for this item.")
    if wanted.monster:
        monster = _named_monster(world, effects, command.monster)
    for effect in effects:
        if isinstance(effect, e.Worship):
            patron = world.content.patrons.get(effect.patron or "")
            if why := why_not_worship(world.content, world.hero, patron):
                raise Refusal(why)
    aim = aim_at(world, command.aim) if wanted.aim else command.aim
    inside = aim is not None and 0 <= aim < CELLS
    return context.but(aim=aim if inside else None, chosen=chosen, monster=monster)


def could_suit(context: Context, effects: e.Effects, item: Item) -> bool:
    """Whether an item may be chosen. What only dice could decide is allowed."""
    return any(
        effect.among.has_dice or suits(context, effect, item)
        for effect in unfolded(context.world.content, effects)
        if isinstance(effect, e.AlterItem) and effect.pick == "chosen"
    )


def _named_monster(world: World, effects: e.Effects, name: str | None) -> str:
    if name is None:
        raise Refusal("You must name a kind of monster for that.")
    content = world.content
    try:
        named = find(content.monsters, name, "monster")
    except ManyfolkError as error:
        raise Refusal(f"{str(error)[0].upper()}{str(error)[1:]}") from None
    modes = [each.mode for each in unfolded(content, effects) if isinstance(each, e.Genocide)]
    by_glyph = "glyph" in modes
    alike = [each for each in content.monsters.values() if by_glyph and each.glyph == named.glyph]
    if not any(can_wipe_out(content, each) for each in (named, *alike)):
        raise Refusal(f"No such magic has power over {named.name}.")
    if named.id in world.state.wiped_out and not by_glyph:
        raise Refusal("There are none of those left.")
    return named.id
