"""Shops."""

from manyfolk.content.items import Shop
from manyfolk.dice import Formula, Overlay, Stream
from manyfolk.game import commands, loot
from manyfolk.game.actions.aiming import carried
from manyfolk.game.actions.dispatch import performs
from manyfolk.game.actions.pack import part_with
from manyfolk.game.world import Refusal, World
from manyfolk.rules import gear
from manyfolk.rules.items import Item, facts_of, full_charges, price_of, tags_of

MAX_PURCHASE = 99


def shop_here(world: World) -> Shop | None:
    return world.content.shops.get(world.site.terrain(world.hero.cell).shop or "")


def restock(world: World, shop: Shop) -> None:
    """A delivery comes each day, and whenever the hero has been deeper than before."""
    state = world.state
    delivery = f"{shop.id} on day {world.turn // world.rules.world.day} after {state.deepest}"
    if state.deliveries.get(shop.id) == delivery:
        return
    stream, depth = Stream(state.start.seed, delivery), max(1, state.deepest)
    stock = [Item(kind) for kind in shop.always]
    for item in stock:
        item.charges = full_charges(world.content, item, stream, depth)
    extras = min(loot.MAX_ITEMS, shop.stock.roll(stream, {"depth": depth}))
    for _ in range(extras if shop.sells else 0):
        # The next delivery would take an unsold artifact out of the game.
        extra = loot.random_item(world, stream, depth, shop.sells, artifacts=False)
        if extra and extra.blessing >= 0 and not any(each.kind == extra.kind for each in stock):
            stock.append(extra)
    for item in stock:
        item.known = True
    state.deliveries[shop.id], state.stock[shop.id] = delivery, stock


def is_endless(shop: Shop, item: Item) -> bool:
    return item.kind in shop.always


def _price(world: World, formula: Formula, item: Item) -> int:
    facing = world.hero.sheet.toward(frozenset(), facts_of(world.content, item))
    return max(0, formula.value(Overlay(facing, {"price": price_of(world.content, item)})))


def buy_price(world: World, item: Item) -> int:
    return _price(world, world.rules.items.buy_price, item)


def sell_price(world: World, shop: Shop, item: Item) -> int | None:
    """None if the shop does not deal in it."""
    deals = item.kind in shop.always or not tags_of(world.content, item).isdisjoint(shop.sells)
    return _price(world, world.rules.items.sell_price, item) if deals else None


def _shop(world: World) -> Shop:
    shop = shop_here(world)
    if shop is None:
        raise Refusal("You are not in a shop.")
    return shop


@performs
def buy(world: World, command: commands.Buy) -> int:
    shop, hero = _shop(world), world.hero
    stock = world.state.stock.get(shop.id, [])
    if not 0 <= command.item < len(stock) or not 1 <= command.count <= MAX_PURCHASE:
        raise Refusal("That is not for sale.")
    endless = is_endless(shop, item := stock[command.item])
    stacks = world.content.items[item.kind].stacks
    bought = item.part(command.count if endless and stacks else min(command.count, item.count))
    price = buy_price(world, item) * bought.count
    if price > hero.gold:
        raise Refusal("You cannot afford that.")
    if not gear.has_room(world.content, hero, bought):
        raise Refusal("Your pack is full.")
    hero.gold -= price
    item.count -= 0 if endless else bought.count
    if not item.count:
        stock.remove(item)
    loot.learn_kind(world, bought)
    world.tell("bought", bought, price)
    loot.give(world, hero, bought)
    return 0


@performs
def sell(world: World, command: commands.Sell) -> int:
    shop = _shop(world)
    price = sell_price(world, shop, carried(world, command.item))
    if price is None:
        raise Refusal("This shop does not deal in that.")
    sold = part_with(world, command.item, command.count)
    world.hero.gold += price * sold.count
    loot.learn_kind(world, sold)
    sold.known = True
    world.tell("sold", sold, price * sold.count)
    if sold.kind not in shop.always:
        world.state.stock.setdefault(shop.id, []).append(sold)
    return 0
