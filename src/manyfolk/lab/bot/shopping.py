"""Spending gold, and deciding when that is worth a trip to the town."""

from collections.abc import Callable, Iterator

from manyfolk.content.words import Stat
from manyfolk.game import commands
from manyfolk.game.commands import Command
from manyfolk.game.view import Ware
from manyfolk.lab.bot.mind import Mind
from manyfolk.lab.bot.tactics import FAR_LEAP
from manyfolk.lab.bot.upkeep import losses
from manyfolk.lab.bot.wardrobe import Wardrobe
from manyfolk.lab.foresight import Prospect

_LARDER = 2500  # turns of food
_FARE = 120  # about the price of the way back down


def _stock(mind: Mind, amount: Callable[[Prospect], float]) -> float:
    known = (item for item in mind.view.pack() if item.kind and not item.monster)
    return sum(amount(m.does) * item.count for item in known for m in mind.uses(item.kind or ""))


def _turns_of_food(mind: Mind) -> float:
    appetite = max(0.01, mind.hero.sheet[Stat.FOOD_PER_TURN])
    return _stock(mind, lambda does: does.food) / appetite


def _wear(mind: Mind) -> int:
    """How far rust and acid have eaten into what is worn."""
    return -sum(min(0, each.plus) for each in mind.hero.worn)


def recall(mind: Mind) -> Iterator[Command]:
    yield from (command for means, command in mind.items() if means.does.recalls)


def is_trip_due(mind: Mind, stripped: bool) -> bool:
    gold, depth = mind.hero.gold, mind.view.depth
    if gold < (1 if stripped else 2) * _FARE or depth == mind.content.rulebook.world.depth:
        return False
    last_chance = depth == mind.content.rulebook.world.depth - 1
    starving = mind.hero.hunger < 3 and _turns_of_food(mind) < 200
    worn_out = stripped or (_wear(mind) > 3 and gold > 5 * _FARE)
    return gold > 300 + 50 * depth or worn_out or last_chance or starving or bool(losses(mind))


def appeal(mind: Mind, wardrobe: Wardrobe, ware: Ware) -> float:
    """How much the hero wants one more, where 1 is about a tenth more strength."""
    kind = mind.content.items[ware.item.kind or ""]
    if kind.slot:
        return 0 if kind.fires else 10 * (wardrobe.gain(ware.item)[0] - 1.03)
    if kind.spells:
        return 3 * wardrobe.wants(ware.item)
    return max((_appeal_of_use(mind, each.does) for each in mind.uses(kind.id)), default=0)


def _appeal_of_use(mind: Mind, does: Prospect) -> float:
    hero = mind.hero
    if does.recalls:
        return 50 * (
            _stock(mind, lambda each: each.recalls) < min(3, 1 + (mind.view.state.deepest + 6) // 8)
        )
    if does.restores & losses(mind) and not does.healing:
        return 10 * (not _stock(mind, lambda each: each.restores == does.restores))
    if does.food:
        return does.food / 2000 * (_turns_of_food(mind) < _LARDER)
    if does.healing > hero.max_hp / 8:
        # A draught is worth the turn that it takes only if it outdoes the foe's blows.
        worth = does.healing * min(1, 3 * does.healing / hero.max_hp) ** 2
        return 5 * worth / (hero.max_hp + _stock(mind, lambda each: each.healing))
    if does.leap:
        far = does.leap >= FAR_LEAP
        held = _stock(mind, lambda each: bool(each.leap) and (each.leap >= FAR_LEAP) == far)
        return (2 if far else 0.6) / (1 + held) * (held < 5)
    if "uncurse" in does.alters and any(each.blessing < 0 for each in hero.worn):
        return 2 * (not _stock(mind, lambda each: "uncurse" in each.alters))
    if does.enchants:
        kinds = (mind.content.items[each.kind] for each in hero.worn)
        slots = {kind.slot for kind in kinds if kind.tagged & does.enchants and not kind.fires}
        worth = 0.8 if mind.content.rulebook.items.weapon_slot in slots else 0.4 * bool(slots)
        unused = _stock(mind, lambda each: each.enchants == does.enchants)
        return worth * (1 + bool(_wear(mind))) * (not unused)
    if does.cures:
        statuses = mind.content.statuses.values()
        vital = any(does.cures & status.tagged and status.is_fatal for status in statuses)
        held = _stock(mind, lambda each: each.cures >= does.cures)
        return (1.5 if vital and mind.view.state.deepest > 3 else 0.4) / (1 + held) * (held < 4)
    strong = does.damage > 1.5 * mind.measure(mind.partner).dealt
    return 0.6 * (strong and not _stock(mind, lambda each: each.damage >= does.damage))


class Shopper:
    """Looks in every shop first, and then buys whatever gives most for its price."""

    def __init__(self, mind: Mind, wardrobe: Wardrobe, doors: list[int]) -> None:
        self.mind, self.wardrobe = mind, wardrobe
        self.windows: dict[int, list[Ware] | None] = dict.fromkeys(doors)

    def wishes(self) -> Iterator[Command]:
        view, hero = self.mind.view, self.mind.hero
        if view.shop:
            self.windows[hero.cell] = view.wares()
        for door in [door for door, wares in self.windows.items() if wares is None]:
            yield commands.Travel(door)
            self.windows[door] = []
        bargains = [
            # Of near equals, what is to hand saves a walk.
            (want / ware.price * (3 if door == hero.cell else 1), door, at)
            for door, wares in self.windows.items()
            for at, ware in enumerate(wares or ())
            if ware.price <= hero.gold and (want := appeal(self.mind, self.wardrobe, ware)) > 0.05
        ]
        for _, door, at in sorted(bargains, reverse=True)[: not hero.burden]:
            yield commands.Buy(at) if door == hero.cell else commands.Travel(door)
