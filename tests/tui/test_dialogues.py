"""What the game asks, and what comes of the answers."""

import pytest

from manyfolk.content import find
from manyfolk.game import loot
from manyfolk.prose.text import render
from manyfolk.rules.birth import named_item
from manyfolk.tui import sights
from manyfolk.tui.questions import Aim, Menu, Turn


def hero(species, cls, *more):
    return ("--species", species, "--class", cls, "--seed", "1", *more)


def give(sitting, name, known=True):
    world = sitting.play.keeper.game.world
    item = named_item(world.content, name)
    if known:
        loot.learn_kind(world, item)
    loot.give(world, world.hero, item)
    return next(each for each in world.hero.items if each.kind == item.kind)


def option(menu, words):
    return next(each for each in menu.options if words in each.label)


def test_creation_marks_twins_closed_pairs_and_caps(typed):
    species = typed("n; o")
    assert "Vampire (crawl)" in species
    assert "Vampire (zangband)" in species
    assert "Fighter does not admit Troll" in typed("n; o; troll")
    assert "A challenge: this pair stops at level" in typed("n; o; halfling; ?fighter")


def test_creation_asks_for_a_realm_and_remembers_it(typed, home):
    printed = typed("n; o; human crawl; high-mage; nature; Oak; sheet")
    assert "Choose your" in printed
    assert "Nature" in printed.partition("Gifts:")[2].title()
    again = typed("s; Ash; sheet", "--new")
    assert "Level 1 Human High-Mage" in again
    assert "Nature" in again.partition("Gifts:")[2].title()


def test_a_random_character_follows_the_seed(typed):
    first, second = (typed("r; " + name, "--seed", "5") for name in ("Ivy", "Yew"))
    assert "Name your" in first
    assert first.replace("Ivy", "Yew").partition("Name your")[2] == second.partition("Name your")[2]


def test_plain_lists_what_is_in_view_and_gives_the_odds(typed):
    printed = typed("look 1", *hero("minotaur", "warrior", "--depth", "1", "--spawn", "jackal"))
    assert "1. Jackal, 1 " in printed
    assert "Chance to win:" in printed
    assert "Against you" in printed


def test_plain_takes_answers_on_one_line_and_a_command_leaves_a_menu(typed):
    printed = typed("drop bread; pack; get; frobnicate; explor", *hero("minotaur", "warrior"))
    assert "You drop 2 bread rations." in printed
    assert "You now have 2 bread rations" in printed
    assert "There is no command 'frobnicate'" in printed
    assert "did you mean 'explore'" in printed


def test_plain_previews_an_area_before_aiming(typed):
    trial = hero("naga", "warrior", "--level", "10", "--depth", "1", "--spawn", "gnome lord")
    printed = typed("powers; spit; 1", *trial)
    assert "In the area: gnome lord" in printed
    assert "spit poison." in printed.partition("In the area")[2]


def test_armour_that_would_weigh_a_monk_down_is_asked_about(sit):
    sitting, dialogue = sit("human", "monk")
    mail = give(sitting, "plate mail")
    shown = option(dialogue.send("equip"), "plate mail").detail()
    assert shown.sections[0].title == "If you equip it"
    assert "You would be weighed down." in dialogue.send(mail.letter).text
    assert isinstance(dialogue.send(False), Turn)
    assert not mail.worn
    for answer in ("equip", mail.letter, True):
        dialogue.send(answer)
    assert mail.worn
    assert "halves its strikes" in sitting.play.messages[-1].text


def test_an_unknown_item_gives_nothing_away(sit):
    sitting, dialogue = sit()
    potion = give(sitting, "potion of speed", known=False)
    shown = next(each for each in dialogue.send("pack").options if each.value == potion.letter)
    assert "speed" not in f"{shown.label} {shown.detail()}".lower()


def test_an_unwise_use_is_asked_about(sit):
    sitting, dialogue = sit()
    potion = give(sitting, "potion of poison")
    assert option(dialogue.send("drink"), "poison").note == "unwise"
    assert "unwise" in dialogue.send(potion.letter).text
    dialogue.send(False)
    assert potion in sitting.play.view.hero.items


def test_a_monster_is_named_from_a_list(sit):
    sitting, dialogue = sit()
    scroll = give(sitting, "scroll of genocide")
    dialogue.send("read")
    menu = dialogue.send(scroll.letter)
    dialogue.send(option(menu, "jackal").value)
    assert sitting.play.view.state.wiped_out == ["nethack:jackal"]


def test_a_scroll_that_turns_out_to_need_a_choice_asks_for_it(sit):
    sitting, dialogue = sit()
    scroll = give(sitting, "scroll of genocide", known=False)
    dialogue.send("read")
    assert dialogue.send(scroll.letter).title == "Scroll of genocide: name a monster"


def test_a_name_after_a_command_is_not_taken_for_another_command(typed):
    printed = typed("read remove", *hero("zangband:vampire", "warrior"))
    assert "You read a scroll of Remove Hunger" in printed


def test_the_magic_menu_shows_a_power_by_its_own_formulas(sit):
    sitting, dialogue = sit("naga", "mage", level=10)
    menu = dialogue.send("powers")
    spit = menu.options[menu.at]
    terms = next(each for each in sitting.play.view.powers() if each.record.id == spit.value)
    assert spit.label == "Spit poison"
    assert f"{terms.failure}%" in spit.note
    assert isinstance(dialogue.send(spit.value), Aim)
    dialogue.send(None)
    dart = option(dialogue.send("cast"), "Magic Dart")
    low, high = map(int, dart.note.split()[-1].split("-"))
    assert high == 4 * low  # so many four-sided dice


@pytest.mark.parametrize("cls", ["mage", "priest"])
def test_a_spell_is_studied(sit, cls):
    sitting, dialogue = sit("human", cls)
    before = len(sitting.play.view.hero.spells)
    menu = dialogue.send("study")
    dialogue.send(menu.options[menu.at].value)
    assert len(sitting.play.view.hero.spells) == before + 1


def test_skills_and_attributes(sit):
    sitting, dialogue = sit()
    me = sitting.play.view.hero
    fighting = option(dialogue.send("skills"), "Fighting").value
    assert "off" in option(dialogue.send(fighting), "Fighting").label
    assert me.resting_skills == [fighting]
    me.raises, dex = 1, me.sheet["dex"]
    for answer in (None, "raise", "dex"):
        dialogue.send(answer)
    assert me.sheet["dex"] == dex + 1


def test_a_shop_opens_on_entering_and_buys_and_sells(sit):
    sitting, dialogue = sit()
    view = sitting.play.view
    view.hero.gold = 500
    store = find(view.content.shops, "general store", "shop")
    shop = dialogue.send(
        option(dialogue.send("travel"), view.content.terrain[store.id].name[1:]).value
    )
    assert isinstance(shop, Menu)
    bread = option(shop, "bread")
    dialogue.send(bread.value)
    dialogue.send("1")
    assert view.hero.gold == 500 - int(bread.note)
    offer = option(dialogue.send("turn"), "3 bread rations")
    dialogue.send(offer.value)
    assert "from 1 to 3" in dialogue.send("4").complaint
    dialogue.send("2")
    assert view.hero.gold == 500 - int(bread.note) + 2 * int(offer.note)


def test_a_ware_that_sells_out_keeps_its_row(sit):
    sitting, dialogue = sit(seed=5)
    sitting.play.view.hero.gold = 5000
    shop = dialogue.send(option(dialogue.send("travel"), "Alchemist").value)
    last_one = next(at for at, it in enumerate(sitting.play.view.wares()) if not it.endless)
    after = dialogue.send(last_one)
    assert [(it.key, it.label) for it in after.options] == [
        (it.key, it.label) for it in shop.options
    ]
    assert after.options[after.at].barred


def test_gear_is_equipped_from_the_ground(sit):
    sitting, dialogue = sit()
    for answer in ("drop", give(sitting, "cloak").letter):
        dialogue.send(answer)
    dialogue.send(option(dialogue.send("equip"), "cloak").value)
    assert any(it.worn and it.kind == "core:cloak" for it in sitting.play.view.pack())


def test_what_is_here_includes_the_stairs_and_a_gods_terms(sit):
    sitting, dialogue = sit()
    dialogue.send(option(dialogue.send("here"), "Go down").value)
    assert sitting.play.view.depth == 1
    dialogue.send("up")
    dialogue.send(option(dialogue.send("travel"), "Trog").value)
    assert option(dialogue.send("here"), "Pray").detail().title == "Trog"


def test_refusals_do_not_bury_the_story(sit):
    sitting, dialogue = sit()
    for action in ("fight", "rest", "explore", "cast", "down"):
        sitting.play.next_round()
        dialogue.send(action)
        assert sitting.play.news()
    assert [it.text[:7] for it in sitting.play.messages] == ["The tow", "Floor 1"]


def test_a_newcomer_is_told_what_to_do_next(typed):
    assert "You may learn a spell (study)" in typed("", *hero("human", "mage"))
    printed = typed("explore", *hero("minotaur", "warrior"))
    assert "To go deeper: down" in printed
    assert "learn a spell" not in printed


def test_plain_takes_the_words_that_a_person_would_guess(typed):
    lines = "buy a; go north; look at the staircase; go to the general store; sell bread; 1"
    printed = typed(f"{lines}; buy bread; 1; go down; go down", *hero("minotaur", "warrior"))
    for words in ("not in a shop", "Staircase down, 1 south", "You sell a", "You buy a", "Floor 1"):
        assert words in printed


def test_plain_says_when_no_game_has_begun(typed):
    printed = typed("explore; n; quit; a; Ann")
    assert "No game has begun yet." in printed
    assert "Ann" not in printed


def test_plain_names_each_figure_in_a_menu(typed):
    assert "Magic Dart: level 1, cost 1 mp, fail " in typed("study", *hero("human", "mage"))


def test_auto_fight_asks_until_a_badly_hurt_hero_says_yes(sit):
    sitting, dialogue = sit(level=20, depth=1, spawn=("lichen", "lichen"))
    view = sitting.play.view
    view.hero.hp = view.hero.max_hp // 4
    assert dialogue.send("fight").title == "Fight on?"
    dialogue.send(None)
    assert view.state.steps == 0
    assert dialogue.send("fight").title == "Fight on?"
    dialogue.send(True)
    dialogue.send("fight")
    assert view.state.steps == 2


def test_auto_fight_asks_before_the_first_blow_at_a_kind_that_answers_blows(sit):
    sitting, dialogue = sit(depth=1, spawn=("blue jelly",))
    assert dialogue.send("fight").text.startswith("The blue jelly answers each blow: cold. One")
    assert sitting.play.view.state.steps == 0


def test_auto_fight_asks_nothing_of_an_answer_that_a_weapon_keeps_off(sit):
    _, dialogue = sit(depth=1, level=20, spawn=("cockatrice",))
    assert isinstance(dialogue.send("fight"), Turn)


def test_auto_fight_leaves_what_only_answers_blows_until_last(sit):
    sitting, dialogue = sit(depth=1, spawn=("floating eye", "rothe"))
    assert isinstance(dialogue.send("fight"), Turn)
    assert "the rothe" in str(sitting.play.messages[-2]) + str(sitting.play.messages[-1]).lower()


def test_a_fatal_condition_counts_down_beside_the_map(sit):
    sitting, _ = sit()
    sitting.play.view.hero.statuses["nethack:stoning"] = 4
    assert ("Turning to stone (4)", "danger") in sights.conditions(sitting.play)


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("eat corpse", "'corpse' is not on the list."),
        ("take off my torch", "You put away a torch"),
        ("hit the jackal", "the jackal"),
        ("eat", "Eat now?"),
    ],
)
def test_plain_heeds_the_thing_that_is_named(typed, line, told):
    printed = typed(line, *hero("minotaur", "warrior", "--depth", "1", "--spawn", "jackal"))
    assert told in printed.partition("Open on")[2] + printed.partition("Ways")[2]


def test_a_shop_asks_before_selling_a_book_of_another_realm(typed):
    printed = typed("travel bookshop; buy c", *hero("dwarf", "zangband:druid"))
    assert "Buy it anyway? It is of no use to such as you." in printed


def test_the_player_chooses_which_ring_comes_off(sit):
    sitting, dialogue = sit()
    names = ("regeneration", "fire resistance", "free action")
    rings = [give(sitting, f"ring of {name}") for name in names]
    for ring in rings:
        dialogue.send("equip")
        asked = dialogue.send(ring.letter)
    assert asked.title == "In place of which?"
    dialogue.send(rings[1].letter)
    assert [ring.worn for ring in rings] == [True, False, True]


def test_what_keeps_the_hero_safe_in_lava_is_not_taken_off_unasked(sit):
    sitting, dialogue = sit()
    ward, world = give(sitting, "emberfang"), sitting.play.keeper.game.world
    for answer in ("equip", ward.letter):
        dialogue.send(answer)
    world.site.set_terrain(world.hero.cell, "core:lava")
    dialogue.send("remove")
    assert "You would be at the mercy of the lava." in dialogue.send(ward.letter).text


def test_armour_is_not_changed_beside_a_foe_unasked(sit):
    sitting, dialogue = sit(depth=1, spawn=("jackal",))
    mail = give(sitting, "chain mail")
    dialogue.send("equip")
    assert dialogue.send(mail.letter).text == "It takes 5 turns, and a foe is near."


def test_plain_takes_an_aim_after_a_name_of_several_words(typed):
    trial = hero("naga", "warrior", "--level", "10", "--depth", "1", "--spawn", "gnome lord")
    assert "You use your power: spit poison." in typed("cast spit poison 1", *trial)


def test_aiming_a_missile_gives_its_chance_and_damage(typed):
    trial = hero("centaur", "zangband:ranger", "--depth", "1", "--spawn", "gnome lord")
    assert "% to hit, for about " in typed("fire", *trial)


def test_auto_fight_asks_at_the_warning_that_comes_before_stoning(sit):
    sitting, dialogue = sit(level=20, depth=1, spawn=("brown mold",))
    sitting.play.view.hero.statuses["nethack:stiffness"] = 20
    assert dialogue.send("fight").title == "Fight on?"


def test_a_step_into_danger_is_asked_about_but_a_wall_is_not(sit):
    sitting, dialogue = sit(depth=1)
    world = sitting.play.keeper.game.world
    trap = next(each.id for each in world.content.terrain.values() if "trap" in each.tagged)
    for step, terrain in ((1, trap), (-1, "core:rock-wall")):
        world.site.set_terrain(world.hero.cell + step, terrain)
        world.floor.known[world.hero.cell + step] = world.floor.code(terrain)
    assert isinstance(dialogue.send("west"), Turn)
    assert dialogue.send("east").title.startswith("Step into")


def test_plain_takes_a_square_as_steps(typed):
    printed = typed("look 2 north 1e; look 1n1w; look 2 nowhere", *hero("minotaur", "warrior"))
    assert ", 2 north 1 east." in printed
    assert ", 1 north 1 west." in printed
    assert "'2 nowhere' is not in view" in printed


def test_the_last_spell_is_cast_again_at_the_nearest_foe(sit):
    sitting, dialogue = sit("human", "mage", level=20, depth=1, spawn=("iron golem",))
    view = sitting.play.view
    dart = option(dialogue.send("recast"), "Magic Dart")  # with none cast yet, it is the menu
    dialogue.send(dart.value)
    dialogue.send(view.foes()[0].cell)
    assert isinstance(dialogue.send("recast"), Turn)
    first, second = sitting.play.keeper.game.log[-2:]
    assert (second.power, second.aim) == (first.power, view.foes()[0].cell)


def test_the_study_menu_stays_open_and_keeps_its_letters(sit):
    _, dialogue = sit("human", "magic-user")
    first, *rest = dialogue.send("study").options
    after = dialogue.send(first.value).options
    assert [(it.key, it.label) for it in after] == [(it.key, it.label) for it in rest]


def test_a_walk_tells_only_of_the_square_where_it_ends(typed):
    printed = typed("n; drop bread; n; travel 2 south", *hero("minotaur", "warrior"))
    assert "There is a staircase down here." in printed
    assert "You see here" not in printed


def test_exploring_ends_with_the_gear_that_was_passed_by(typed):
    printed = typed("remove ring mail; drop ring mail; n; explore", *hero("minotaur", "warrior"))
    assert "Still lying here (travel): a ring mail." in printed


def test_a_shop_says_what_the_hero_could_not_wear(sit):
    _, dialogue = sit()
    shop = dialogue.send(option(dialogue.send("travel"), "Armoury").value)
    assert "You cannot equip that (horns)." in render(option(shop, "helmet").detail())


def test_a_foe_that_is_only_felt_gives_nothing_away(typed):
    trial = hero("minotaur", "warrior", "--level", "20", "--depth", "1", "--spawn", "stalker")
    printed = typed("wait; wait; look 1", *trial)
    assert "1. Something (unseen)" in printed
    assert "stalker" not in printed.lower()
    assert "Chance to win" not in printed


def test_backing_out_of_a_choice_keeps_the_species(typed):
    printed = typed("n; o; human crawl; high-mage; ; warrior; Oak; sheet")
    assert "Level 1 Human Warrior" in printed


def test_a_monster_whose_glyph_is_blank_shows_on_the_map(typed):
    printed = typed("map", *hero("minotaur", "warrior", "--depth", "1", "--spawn", "ghost"))
    assert any("8" in row and not any(map(str.isalpha, row)) for row in printed.splitlines())
