"""What a caster is told, and asked, before a spell."""

from itertools import count

import pytest
from arena import Arena

from manyfolk import commands
from manyfolk.game.grid import Direction
from manyfolk.lab.odds import finished
from manyfolk.tui import reckoning
from manyfolk.tui.questions import Aim, Menu, Turn


@pytest.fixture
def caster(sit):
    """A sitting whose game is an arena, with a hero who knows only the spells named."""

    names = count()

    def begin(*spells, cls="mage", level=30):
        sitting, dialogue = sit(name=f"Hero {next(names)}")
        arena = Arena("human", cls, level)
        arena.hero.spells.clear()
        for spell in spells:
            arena.teach(spell)
        sitting.play.keeper.game = arena.game
        return arena, sitting.play, dialogue

    return begin


def cast(dialogue, name):
    menu = dialogue.send("cast")
    return dialogue.send(next(each.value for each in menu.options if each.label == name))


def test_the_odds_try_the_spell_that_would_hurt_this_foe_most(caster):
    arena, play, _ = caster("magic dart", "fire burst", "frost bolt")
    first = finished(reckoning.odds(play, arena.spawn("red dragon").cell))[0]
    assert first.startswith("Chance to win with Frost Bolt: ") and " By hand: " in first


def test_the_odds_name_no_way_when_the_hand_is_enough(caster):
    arena, play, _ = caster("magic dart")
    assert finished(reckoning.odds(play, arena.spawn("newt").cell))[0].startswith("Chance to win: ")


def test_a_ball_that_covers_its_caster_is_not_asked_about_and_spares_them(caster):
    arena, _, dialogue = caster("fire burst")
    foe = arena.spawn("ogre", hp=999, still=True)
    assert arena.hero.cell in cast(dialogue, "Fire Burst").preview(foe.cell)
    assert isinstance(dialogue.send(foe.cell), Turn)
    assert arena.hero.hp == arena.hero.max_hp


def test_a_peaceful_bystander_is_asked_about(caster):
    arena, _, dialogue = caster("fire burst")
    foe = arena.spawn("ogre", 4, still=True)
    arena.spawn("gnome", 4, 1, still=True).peaceful = True
    cast(dialogue, "Fire Burst")
    assert "The gnome is at peace with you" in dialogue.send(foe.cell).text


def test_aiming_warns_of_a_foe_that_is_immune(caster):
    arena, _, dialogue = caster("fire burst")
    immune, other = arena.spawn("fire giant", 3), arena.spawn("ogre", -3)
    aim = cast(dialogue, "Fire Burst")
    assert [aim.remark(each.cell)[0] for each in (immune, other)] == [
        "The fire giant would take no damage.",
        "",
    ]


def test_a_foe_that_is_seen_on_unexplored_ground_is_in_reach(caster):
    arena, _, dialogue = caster("magic dart")
    foe = arena.spawn("ogre", 4)
    arena.world.floor.known[foe.cell] = 0
    assert cast(dialogue, "Magic Dart").remark(foe.cell)[0] == ""


def test_a_spell_whose_price_in_blood_could_kill_is_asked_about(caster):
    arena, _, dialogue = caster("crush", cls="necromancer")
    for east in (2, 3, 4):
        arena.spawn("newt", east, still=True)
    arena.hero.hp = 20
    assert "could kill you" in cast(dialogue, "Crush").text
    dialogue.send(False)
    arena.toughen()
    assert isinstance(cast(dialogue, "Crush"), Turn)


@pytest.mark.parametrize(
    ("spell", "hp", "asked"),
    [("Shadow Step", 10, True), ("Shadow Step", 11, False), ("Power Sacrifice", 51, False)],
)
def test_a_price_is_fatal_only_if_its_highest_roll_is(caster, spell, hp, asked):
    arena, _, dialogue = caster(spell, cls="necromancer", level=40)
    arena.hero.hp = hp
    question = cast(dialogue, spell)
    if isinstance(question, Aim):
        question = dialogue.send(arena.cell(3))
    assert isinstance(question, Menu) == asked


def test_the_odds_of_shooting_give_away_no_enchantment(caster):
    told = []
    for plus in (0, 9):
        arena, play, _ = caster(cls="zangband:ranger", level=5)
        arena.do(commands.Equip(arena.give("bow").letter))
        arena.give("arrow", known=False, count=30, plus=plus)
        told.append(finished(reckoning.odds(play, arena.spawn("ogre", hp=40).cell)))
    assert told[0] == told[1] and "shooting" in told[0][0]


def test_the_key_that_casts_again_passes_over_a_spell_that_is_no_attack(caster):
    arena, _, dialogue = caster("magic dart", "detect monsters")
    foe = arena.spawn("ogre", 2, hp=999, still=True)
    assert isinstance(cast(dialogue, "Magic Dart"), Aim)
    dialogue.send(foe.cell)
    cast(dialogue, "Detect Monsters")
    dialogue.send("recast")
    assert arena.game.log[-1] == commands.Cast("zangband:magic-dart", aim=foe.cell)


def test_the_key_that_casts_again_stops_at_an_immune_foe_and_ignores_a_cancelled_aim(caster):
    arena, _, dialogue = caster("fire burst", "magic dart")
    giant = arena.spawn("fire giant", 3, still=True)
    cast(dialogue, "Fire Burst")
    dialogue.send(giant.cell)
    cast(dialogue, "Magic Dart")
    dialogue.send(None)
    assert dialogue.send("recast").title == "Fire Burst"


def test_the_menu_adds_up_a_spell_that_strikes_twice(caster):
    _, play, dialogue = caster("lightning strike", cls="zangband:druid")
    (terms,) = play.view.powers()
    dice, blast = terms.power // 4, terms.power + 5
    assert f"{dice + blast}-{4 * dice + blast}" in dialogue.send("cast").options[0].note


def test_spent_slots_and_a_sleeping_foe_refuse_rest_for_the_foe():
    arena = Arena("human", "cleric")
    arena.hero.spent_slots.append(1)
    arena.spawn("ogre", 5).asleep = True
    assert arena.refusal(commands.Rest()) == "Not with a foe in view (ogre)."


def test_a_walk_that_a_foe_met_before_breaks_off_says_why():
    arena = Arena()
    arena.spawn("ogre", arena.world.rules.world.sight + 3, still=True)
    assert "You see an ogre." in arena.said(arena.do(commands.Run(Direction.EAST)))


def test_a_blast_that_cannot_hurt_its_target_says_so():
    arena = Arena("human", "mindcrafter", 20)
    zombie = arena.spawn("human zombie", still=True)
    assert "is unharmed by" in arena.said(arena.cast("neural blast", aim=zombie.cell))


def test_a_corpse_says_first_whether_it_is_unwise(caster):
    arena, _, dialogue = caster()
    arena.give("dagger")
    arena.lay("corpse", monster="kobold")
    shown = dialogue.send("pack").options[0].detail()
    assert str(shown.sections[0].blocks[0]) == "It would be unwise for you to butcher it now."


def test_an_attribute_point_shows_what_it_would_buy(caster):
    arena, _, dialogue = caster(level=20)
    arena.hero.raises = 1
    menu = dialogue.send("raise")
    assert isinstance(menu, Menu)
    assert "(+5)" in str(next(it for it in menu.options if it.value == "con").detail())
