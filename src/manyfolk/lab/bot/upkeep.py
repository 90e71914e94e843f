"""What to do when nothing threatens: grow, mend, eat, dress and tidy the pack."""

from collections.abc import Iterator
from dataclasses import replace

from manyfolk.content.words import Stat
from manyfolk.game import commands
from manyfolk.game.commands import Command
from manyfolk.game.events import ItemLook
from manyfolk.game.view import View
from manyfolk.lab.bot import means
from manyfolk.lab.bot.appraisal import strength, uses_of
from manyfolk.rules.birth import prime_attribute
from manyfolk.rules.casting import terms
from manyfolk.rules.growth import origins
from manyfolk.rules.items import Item, tags_of
from manyfolk.rules.ratings import base_sheet
from manyfolk.rules.sheet import Sheet
from manyfolk.rules.spawning import spawn_weights

HUNGRY = 3
_BETTER = 1.03
_SPARE_SLOTS = 6


def emergencies(view: View) -> Iterator[Command]:
    """Cure whatever will kill if it is left."""
    held = map(view.content.statuses.__getitem__, view.hero.statuses)
    if dire := {tag for status in held if status.tone == "danger" for tag in status.tagged}:
        for option in means.items(view) + means.powers(view):
            if option.uses.cures & dire:
                yield replace(option.command, aim=view.hero.cell)
    if view.hero.hunger == 0:
        yield from eat(view)


def eat(view: View) -> Iterator[Command]:
    if view.hero.hunger <= HUNGRY:
        yield commands.Eat()
    if view.hero.hunger < HUNGRY:
        for option in means.powers(view) + means.items(view):
            if option.uses.feeds and not (option.uses.heals or option.uses.boons):
                yield option.command


def grow(view: View) -> Iterator[Command]:
    content, hero = view.content, view.hero
    if hero.raises:
        yield commands.Raise(prime_attribute(origins(content, hero)[1]))
    if len(hero.spells) < hero.sheet[Stat.SPELLS_KNOWN]:
        open_to = [each.record for each, why in view.book_spells() if not why]
        worth = {spell: uses_of(content, spell.effects) for spell in open_to}
        for spell in sorted(
            open_to, key=lambda s: (not worth[s].attacks, not worth[s].heals, -s.level)
        ):
            if worth[spell].is_worth_keeping:
                yield commands.Study(spell.id)


def mend(view: View) -> Iterator[Command]:
    hero = view.hero
    hurt, drained = hero.hp < 0.6 * hero.max_hp, sum(hero.drained.values()) > 2 or hero.rot > 5
    if hurt or drained:
        for option in means.powers(view) + means.items(view):
            may_spend = not option.spends or hero.sheet[Stat.HP_REGEN] <= 0
            heals = hurt and option.uses.heals and may_spend and not option.uses.attacks
            if not option.uses.harms and (
                heals or (drained and option.uses.restores and option.spends)
            ):
                yield replace(option.command, aim=hero.cell)
    weary = hero.hp < 0.85 * hero.max_hp or hero.mana < 0.7 * hero.sheet[Stat.MAX_MANA]
    if (weary or hero.spent_slots or hero.statuses) and hero.hunger and view.needs_rest:
        yield commands.Rest()


def rating(view: View, sheet: Sheet) -> float:
    """Against a few of the monsters that suit the hero's level."""
    content, level = view.content, view.hero.level
    kinds = list(spawn_weights(content, max(1, level * 2 // 3), level, None))
    partners = [base_sheet(content, kind) for kind in kinds[:: max(1, len(kinds) // 3)]]
    worth = strength(content, sheet, partners)
    if view.hero.spells:
        twin = view.hero.clone()
        twin.sheet = sheet
        failures = [terms(content, twin, content.spells[each]).failure for each in twin.spells[-3:]]
        worth *= (1 - sum(failures) / len(failures) / 101) ** 2 * (20 + sheet[Stat.MAX_MANA])
    return worth


def is_upgrade(view: View, sheet: Sheet | None) -> bool:
    return sheet is not None and rating(view, sheet) > _BETTER * rating(view, view.hero.sheet)


def sort_pack(view: View) -> Iterator[Command]:
    """Wear what is better, try what is unknown, use up what improves, and drop the rest."""
    content, hero, pack = view.content, view.hero, view.pack()
    for item in (each for each in pack if not each.worn):
        kind = content.items.get(item.kind or "")
        if kind is None:
            yield from _try_out(view, item)
        elif kind.slot and not view.why_not_toggle(item.letter) and (item.blessing or 0) >= 0:
            idle = kind.fires and not any(content.items[each.kind].fires for each in hero.worn)
            if idle or is_upgrade(view, view.sheet_if_toggled(item.letter)):
                yield commands.Equip(item.letter)
    for option in means.items(view):
        if option.uses.improves and not option.uses.harms:
            chosen = view.needs(option.command).chosen
            worn = [each.letter for each in pack if each.worn and each.letter in (chosen or ())]
            if chosen is None or worn:
                yield replace(option.command, chosen=next(iter(worn), None))
    junk = [item for item in pack if item.kind and not item.worn and not is_useful(view, item)]
    if not junk and (hero.burden or len(pack) > content.rulebook.items.pack_size - _SPARE_SLOTS):
        spare = (item for item in pack if item.kind and not item.worn)
        junk = sorted(spare, key=lambda item: _worth_by_weight(view, item))[:1]
    yield from (commands.Drop(item.letter) for item in junk)


def _try_out(view: View, item: ItemLook) -> Iterator[Command]:
    if view.hero.hp == view.hero.max_hp and view.depth:
        if not view.verbs(item.letter) or not view.why_not_toggle(item.letter):
            yield commands.Equip(item.letter)
        yield commands.Use(item.letter)


def _worth_by_weight(view: View, item: ItemLook) -> float:
    kind = view.content.items[item.kind or ""]
    return (kind.price + kind.nutrition / 20) / (1 + kind.weight) / item.count


def is_useful(view: View, item: ItemLook) -> bool:
    content, hero = view.content, view.hero
    kind = content.items[item.kind or ""]
    if kind.spells:
        realms = hero.sheet.body.studies
        return any(s not in hero.spells and realms & content.spells[s].tagged for s in kind.spells)
    if kind.slot:
        blades = [each for each in hero.items if _is_tool(view, each.kind)]
        return _is_tool(view, kind.id) and len(blades) == 1
    if item.charges == 0 and not kind.recharge:
        return False
    fired = {content.items[each.kind].fires for each in hero.worn}
    if not kind.uses:
        return bool(kind.tagged & fired) or (
            kind.damage > 0 and kind.weight < 100 and not any(fired)
        )
    return any(uses_of(content, use.effects).is_worth_keeping for use in kind.uses.values())


def _is_tool(view: View, kind_id: str) -> bool:
    """Whether some use of some item asks for such a thing to be carried, as butchering does."""
    read = view.content.variables_read
    return any(f"carrying.{tag}" in read for tag in tags_of(view.content, Item(kind_id)))


def shop(view: View) -> Iterator[Command]:
    """A little healing, and a way out."""
    content, carried = view.content, {item.kind: item.count for item in view.pack()}
    for at, ware in sorted(enumerate(view.wares()), key=lambda pair: pair[1].price):
        kind = content.items[ware.item.kind or ""]
        uses = [uses_of(content, use.effects) for use in kind.uses.values()]
        banned = any(view.hero.sheet.body.banned_by(kind.tagged | {verb}) for verb in kind.uses)
        wanted = any(each.heals or each.escapes for each in uses)
        if wanted and not banned and carried.get(kind.id, 0) < 2 and ware.price <= view.hero.gold:
            yield commands.Buy(at)
