"""The pack, and what lies underfoot."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from manyfolk.content.items import Slot
from manyfolk.content.words import Stat
from manyfolk.game import commands
from manyfolk.game.events import ItemEvent, ItemLook
from manyfolk.game.view import Verb
from manyfolk.prose.comparison import changes, new_troubles
from manyfolk.prose.document import capital
from manyfolk.prose.grammar import bare_name, item_name
from manyfolk.prose.records.voice import spaced
from manyfolk.tui.dialogues.aiming import carry_out
from manyfolk.tui.dialogues.wares import item_option
from manyfolk.tui.play import Play
from manyfolk.tui.questions import Dialogue, Menu, Option, Prompt, confirm, lettered, place_of
from manyfolk.tui.sights import is_gear

Name = str | int
_ONE_TURN = 10  # in tenths


def at_hand(play: Play) -> dict[Name, ItemLook]:
    """What is underfoot, then what is equipped, then the rest with like beside like."""
    view = play.view
    carried = sorted(view.pack(), key=lambda item: (not item.worn, item.glyph))
    return dict([*enumerate(view.items_at(view.hero.cell)), *((it.letter, it) for it in carried)])


def options_for(play: Play, fits: Callable[[Name, ItemLook], object]) -> list[Option]:
    return [
        item_option(play, item, name if isinstance(name, int) else None)
        for name, item in at_hand(play).items()
        if fits(name, item)
    ]


def _carried(name: Name, _: ItemLook) -> bool:
    return isinstance(name, str)


def _choose(play: Play, doing: str, options: Sequence[Option]) -> Dialogue[Name | None]:
    if not options:
        play.hint(f"You have nothing to {doing}.")
        return None
    name: Name | None = yield Menu(f"{capital(doing)} what?", options)
    return name


def pack(play: Play) -> Dialogue[None]:
    options = options_for(play, lambda *_: True)
    if not options:
        play.hint("Your pack is empty.")
        return
    hero, room = play.view.hero, play.content.rulebook.items.pack_size
    weight = f"weight {play.view.load:,} of {hero.sheet[Stat.CAPACITY]:,}"
    title = f"Your pack: {len(hero.items)} of {room} places, {weight}, {hero.gold:,} gold"
    menu = Menu(title, options)
    while (name := (yield menu)) is not None and not (yield from handle(play, name)):
        menu = replace(menu, at=place_of(options, name), again=True)


def handle(play: Play, name: Name) -> Dialogue[bool]:
    """Offer all that can be done with one item. False if the player does none of it."""
    view, item = play.view, at_hand(play)[name]
    options = [
        Option(capital(spaced(verb.verb)), verb, note="unwise" * verb.unwise, barred=verb.refusal)
        for verb in view.verbs(name)
    ]
    if isinstance(name, int):
        options.append(Option("Pick up", "get", "g"))
        if is_gear(play.view, item):
            barred = view.why_not_toggle(name)
            options.append(Option("Pick up and equip", "change", "w", barred=barred))
    else:
        if is_gear(play.view, item):
            label = "Take off" if item.worn else "Equip"
            options.append(Option(label, "change", "w", barred=view.why_not_toggle(name)))
        options += [Option("Throw", "throw", "t"), Option("Drop", "drop", "d")]
        options += [Option("Drop some", "some", "D")] * (item.count > 1)
    choice = yield Menu(capital(item_name(play.content, item)), lettered(options))
    match choice, name:
        case Verb(), _:
            yield from use_as(play, name, choice)
        case "get", int(place):
            play.do(commands.PickUp(place))
        case "change", _:
            yield from _toggle(play, name)
        case "throw", str(letter):
            yield from _throw(play, letter)
        case "drop", str(letter):
            play.do(commands.Drop(letter))
        case "some", str(letter) if count := (yield from how_many(item.count)):
            play.do(commands.Drop(letter, count))
    return choice is not None


def how_many(most: int) -> Dialogue[int]:
    if most <= 1:
        return 1
    complaint = ""
    while typed := (yield Prompt(f"How many, up to {most}?", "1", complaint)):
        if typed.isdecimal() and len(typed) < 9 and int(typed) <= most:
            return int(typed)
        complaint = f"Type a number from 1 to {most}."
    return 0


def get(play: Play) -> Dialogue[None]:
    options, choice = options_for(play, lambda name, _: isinstance(name, int)), "all"
    if len(options) > 1:
        everything = Option("Everything", "all", "g", group=options[0].group)
        choice = yield Menu("Pick up what?", [everything, *options])
    if choice is not None:
        play.do(commands.PickUp(choice if isinstance(choice, int) else None))


def drop(play: Play) -> Dialogue[None]:
    if letter := (yield from _choose(play, "drop", options_for(play, _carried))):
        play.do(commands.Drop(str(letter)))


def change(play: Play, worn: bool) -> Dialogue[None]:
    options = options_for(play, lambda _, it: it.worn == worn and is_gear(play.view, it))
    for option in options:
        option.barred = play.view.why_not_toggle(option.value)
    if (name := (yield from _choose(play, "take off" if worn else "equip", options))) is not None:
        yield from _toggle(play, name)


def _toggle(play: Play, name: Name) -> Dialogue[None]:
    item = at_hand(play)[name]
    slot = play.content.slots[next(it.slot for it in play.view.could_be(item) if it.slot)]
    if slot.time > _ONE_TURN and play.view.threats():
        text = f"It takes {slot.time / _ONE_TURN:g} turns, and a foe is near."
        if not (yield from confirm("Change it now?", text)):
            return
    rivals, instead = [] if item.worn else _rivals(play, slot), None
    if rivals and not (instead := (yield Menu("In place of which?", rivals))):
        return
    now, after = play.view.hero.sheet, play.view.sheet_if_toggled(name, instead)
    troubles = new_troubles(now, after) if after else []
    if after and (terrain := play.view.would_founder(after)):
        troubles.append(f"at the mercy of the {terrain.name}.")
    if after and troubles:
        figures = "; ".join(f"{what}: {how}" for what, how in changes(play.content, now, after))
        question = f"{'Take off' if item.worn else 'Equip'} the {bare_name(play.content, item)}?"
        if not (yield from confirm(question, f"You would be {' '.join(troubles)} {figures}.")):
            return
    letter = name if isinstance(name, str) else _picked_up(play, name)
    if letter and not play.view.state.outcome:
        play.do(commands.Unequip(letter) if item.worn else commands.Equip(letter, instead))


def _rivals(play: Play, slot: Slot) -> list[Option]:
    """What could come off, if several things fill a slot."""

    def fills(_: Name, item: ItemLook) -> bool:
        return item.worn and any(kind.slot == slot.id for kind in play.view.could_be(item))

    options = options_for(play, fills)
    for option in options:
        option.barred = play.view.why_not_toggle(option.value)
    return options if 1 < slot.count <= len(options) else []


def _picked_up(play: Play, place: int) -> str | None:
    """The letter that an item underfoot has once it is in the pack."""
    events = (each for each in play.do(commands.PickUp(place)) if isinstance(each, ItemEvent))
    return next((each.item.letter for each in events if each.action == "picked_up"), None)


def use(play: Play, doing: str = "use", suits: Callable[[Verb], bool] = bool) -> Dialogue[None]:
    def ways(name: Name) -> list[Verb]:
        return [*filter(suits, play.view.verbs(name))]

    options = options_for(play, lambda name, _: ways(name))
    for option in options:
        possible = [each for each in ways(option.value) if not each.refusal]
        option.barred = None if possible else ways(option.value)[0].refusal
        option.note = "unwise" * bool(possible and all(each.unwise for each in possible))
    name = yield from _choose(play, doing, options)
    if name is None:
        return
    if len(possible := [each for each in ways(name) if not each.refusal]) > 1:
        yield from handle(play, name)
    else:
        yield from use_as(play, name, possible[0])


def use_by(verb: str, play: Play) -> Dialogue[None]:
    yield from use(play, verb, lambda way: way.verb == verb)


def dine(play: Play) -> Dialogue[None]:
    yield from use(play, "eat", partial(_leads_to_a_meal, play))


def has_food(play: Play) -> bool:
    return any(
        _leads_to_a_meal(play, way) for name in at_hand(play) for way in play.view.verbs(name)
    )


def _leads_to_a_meal(play: Play, way: Verb) -> bool:
    return way.is_meal or way.verb == play.content.rulebook.items.prepare_verb


def use_as(play: Play, name: Name | None, verb: Verb) -> Dialogue[None]:
    """Use an item or, with no name, the terrain underfoot."""
    doing = capital(spaced(verb.verb))
    if name is not None:
        doing += f" the {bare_name(play.content, at_hand(play)[name]._replace(count=1))}"
    if not verb.unwise or (yield from confirm(f"{doing}?", "That seems unwise.")):
        yield from carry_out(play, commands.Use(name, verb.verb), doing)


def throw(play: Play) -> Dialogue[None]:
    options = [
        replace(each, group="")
        for each in options_for(play, lambda name, it: _carried(name, it) and not it.worn)
    ]
    if letter := (yield from _choose(play, "throw", options)):
        yield from _throw(play, str(letter))


def _throw(play: Play, letter: str) -> Dialogue[None]:
    name = bare_name(play.content, at_hand(play)[letter]._replace(count=1))
    yield from carry_out(play, commands.Throw(letter), f"Throw the {name}")


def fire(play: Play) -> Dialogue[None]:
    if shot := play.view.next_shot():
        yield from carry_out(play, commands.Fire(), f"Fire ({item_name(play.content, shot)})")
    else:
        play.hint("You have nothing to fire.")
