"""Casting and studying, and the other choices of a growing hero."""

from manyfolk.content import matches
from manyfolk.content.words import ATTRIBUTES, Flag
from manyfolk.game import commands
from manyfolk.game.actions.aiming import prepared
from manyfolk.game.actions.dispatch import performs
from manyfolk.game.changes import feed, refresh
from manyfolk.game.context import Context, fire, run
from manyfolk.game.events import HERO, Acquired, Changed, Hurt, Invoked
from manyfolk.game.progress import train
from manyfolk.game.world import Refusal, World
from manyfolk.game.wounds import finish, wound
from manyfolk.rules import casting, growth
from manyfolk.rules.casting import Terms
from manyfolk.rules.clock import ticks


def terms_of(world: World, name: str) -> Terms:
    content, hero = world.content, world.hero
    own = {each: content.power(each) for each in (*hero.sheet.body.powers, *hero.spells)}
    found = matches(own, name)
    if not found:
        raise Refusal("You have no such spell or power.")
    return casting.terms(content, hero, found[0], world)


def context_of(world: World, terms: Terms) -> Context:
    context = Context(world, world.hero)
    return context.but(facing=terms.sheet, power=terms.power, cause=terms.record.name)


@performs
def cast(world: World, command: commands.Cast) -> int:
    terms = terms_of(world, command.power)
    if terms.refusal:
        raise Refusal(terms.refusal)
    power, cost = terms.record, ticks(world.hero.sheet, terms.record.time)
    context = prepared(context_of(world, terms), power.effects, command)
    failed = world.stream.percent(terms.failure)
    world.emit(Invoked(power.id, failed))
    _pay(context, terms)
    if failed:
        run(context.but(amount=terms.failure, power=terms.level), terms.casting.failed)
    else:
        fire(context, "used", terms.sheet.using)
        run(context, power.effects)
    train(world, (*power.schools, *terms.casting.trains))
    return cost


def _pay(context: Context, terms: Terms) -> None:
    world, hero = context.world, context.source
    feed(world, hero, -terms.food)
    if terms.casting.pays == "slot":
        hero.spent_slots.append(casting.free_slot(world.content, hero, terms) or terms.cost)
        return
    price = max(0, terms.casting.price.roll(world.stream, {"cost": terms.cost}))
    if hero.mana >= terms.cost:
        hero.mana = max(0, hero.mana - price)
    else:
        context.say("You lack the mana, and pay with your health.", "bad")
        world.emit(Hurt(HERO, price, None))
        wound(context, price)


@performs
def study(world: World, command: commands.Study) -> int:
    content, hero = world.content, world.hero
    books = {spell.id: spell for spell in casting.book_spells(content, hero)}
    spell = next(iter(matches(books, command.spell)), None)
    if spell is None:
        raise Refusal("You carry no book with that spell.")
    if why := casting.why_not_learn(content, hero, spell):
        raise Refusal(why)
    if not hero.sheet.flags.isdisjoint((Flag.BLIND, Flag.CONFUSED)):
        raise Refusal("You are in no state to read.")
    if Flag.CHOOSES_SPELLS not in hero.sheet.flags:
        open_to = [
            each for each in books.values() if not casting.why_not_learn(content, hero, each)
        ]
        spell = world.stream.choice(open_to)
    hero.spells.append(spell.id)
    world.emit(Acquired("spells", spell.id))
    fire(Context(world, hero), "studied", casting.tags_of_power(spell))
    return ticks(hero.sheet, world.rules.world.study_time)


@performs
def raise_attribute(world: World, command: commands.Raise) -> int:
    hero = world.hero
    if not hero.raises or command.attribute not in ATTRIBUTES:
        raise Refusal("You have no attribute point to place there.")
    hero.raises -= 1
    growth.raise_attribute(hero, command.attribute)
    world.emit(Changed(HERO, command.attribute, 1))
    refresh(world, hero)
    return 0


@performs
def switch_training(world: World, command: commands.Train) -> int:
    hero, skill = world.hero, next(iter(matches(world.content.skills, command.skill)), None)
    if skill is None:
        raise Refusal("There is no such skill.")
    others = [each for each in hero.resting_skills if each != skill.id]
    hero.resting_skills = others if command.on else [*others, skill.id]
    return 0


@performs
def retire(world: World, command: commands.Retire) -> int:
    finish(world, "retired")
    return 0
