import pytest

from manyfolk.dice import Formula, Stream
from manyfolk.prose.records import entry
from manyfolk.prose.records.formulas import amount, growing, whenever
from manyfolk.prose.records.voice import Voice
from manyfolk.prose.sheets import sheet_entry
from manyfolk.prose.text import render
from manyfolk.rules.birth import Build, make_hero


def words(described):
    return " ".join(render(described, 1000).split())


def section(described, title):
    (found,) = [each for each in described.sections if each.title == title]
    return words(type(described)("", "", [found]))


def sweep(content, level=1):
    return make_hero(content, Build("sweep", "idler", level, gear=()), Stream(0))


@pytest.mark.parametrize(
    ("formula", "said"),
    [
        ("level >= 7", "from level 7"),
        ("level < 7", "up to level 6"),
        ("level % 5 == 0", "every 5 levels from level 5"),
        ("level % 3 != 0", "at every level but 3, 6, 9 and so on"),
        (
            "if(flies, undead, str > 5)",
            "if (it flies and is undead) or (it does not fly and its strength is over 5)",
        ),
        ("not is.hearth", "if it does not serve hearth"),
        ("level == 1", "at level 1"),
        ("level == 2 or level == 9", "at levels 2 and 9"),
        ("level > 3 and flies", "from level 4, if it flies"),
        ("not (flies or undead)", "if it does not fly and is not undead"),
        ("not (target.helpless and swims)", "if the target can act or it does not swim"),
        ("flies and (undead or demon)", "if it flies and (it is undead or is a demon)"),
        ("using.spit or using.breath", "if the act counts as spit or breath"),
        (
            "not (using.spit or using.breath)",
            "if the act does not count as spit and does not count as breath",
        ),
        ("hp < max_hp", "if its hit points are under its maximum hit points"),
        ("not str < 5", "if its strength is at least 5"),
        ("1d3 == 1", "if a chance of 1 in 3 comes up"),
        ("not rand(4)", "if a chance of 1 in 4 comes up"),
        ("hunger == 4", "if its satiation is 2601 to 6999"),
        ("0", "never"),
    ],
)
def test_conditions_read_as_english(content, formula, said):
    assert str(whenever(Voice(content), Formula.parse(formula))) == said


@pytest.mark.parametrize(
    ("formula", "said"),
    [
        ("rand(level + 1)", "0 to level"),
        ("min(5, str / 2)", "strength / 2, at most 5"),
        ("10 - (2 + skill.fighting)", "10 - (2 + Fighting)"),
        ("(4 + 1d7) * potion_percent / 100", "4 + 1d7, scaled by strength of potions"),
        ("3 + 2 * flies", "3 + (2 if it flies)"),
        ("if(undead, 0, 1d6)", "1d6 unless it is undead"),
    ],
)
def test_amounts_keep_their_meaning(content, formula, said):
    assert str(amount(Voice(content), Formula.parse(formula))) == said


@pytest.mark.parametrize(
    ("formula", "said"),
    [
        ("4 * level", "+4 a level"),
        ("step(level, 5: 1, 10: 3)", "+1 from level 5, +3 from 10"),
        ("10 + level / 2", "+10 at level 1, rising to +35 at 50 (10 + level / 2)"),
        ("if(level == 13, -1, 2)", "+2, but -1 at level 13"),
    ],
)
def test_growth_says_what_it_comes_to(content, formula, said):
    assert str(growing(Voice(content), Formula.parse(formula), "+")) == said


def test_a_species_lists_what_it_gains_and_when(content):
    text = words(entry(content, content.species["chimney:sweep"]))
    for said in (
        "Experience cost 120%",
        "Magic resistance +3 a level",
        "Resists soot",
        "From level 10: AC +2; flies",
        "At times - Peckish, while its satiation is under 2601: healing \N{MULTIPLICATION SIGN}50%",
        "Every 4 levels from level 4: +1 to strength or dexterity",
        "shown at level 7",
        "Stealth 70",
    ):
        assert said in text


def test_a_class_has_a_table_of_what_grows(content):
    text = section(entry(content, content.classes["chimney:climber"]), "Figures by level")
    assert "Level 1 5 10 15 20 30 40 50" in text
    assert "Stealth +2 +10 +20 +30 +40 +60 +80 +100" in text
    assert "Searching* 16 20 25 30 35 45 55 65" in text and "attributes of 15" in text
    assert "AC +1 from level 7" in text  # what falls between the columns is in the fine print


def test_a_patrons_rewards_have_their_usual_chances(content):
    text = words(entry(content, content.patrons["chimney:hearth"]))
    assert "75.0%: heals 5 hit points" in text and "warmth at its usual 30" in text


def test_a_harmless_projection_has_strength_instead_of_damage(content):
    assert "A bolt of smoke, strength 9" in words(entry(content, content.powers["chimney:smother"]))


def test_an_innate_mutation_is_spelt_out_at_the_level_that_brings_it(content):
    text = words(entry(content, content.species["chimney:cinder"]))
    assert "From level 5: - Ashen 1: takes 1/4 of the damage from soot" in text


def test_a_monster_gives_each_figure_its_word(content):
    text = words(entry(content, content.monsters["chimney:flue-worm"]))
    for said in ("3 (very slow)", "-5 (chaotic)", "7 (prolific)", "Genocide not possible"):
        assert said in text


def test_a_monster_is_measured_against_a_hero(content):
    text = words(entry(content, content.monsters["chimney:flue-worm"], sweep(content)))
    assert "Puff 100% 7.0 12" in text
    assert "10.0 10" in text  # 80 hit points, over 4, halved


def test_an_element_names_who_meets_it(content):
    soot = entry(content, content.elements["chimney:soot"])
    assert "Species cinder, sweep" in section(soot, "Resistant")
    assert "cinder" not in section(soot, "Immune")  # it never gets the second level
    assert "flue worm" in section(soot, "Resistance is conveyed by")
    assert "Breath flue worm" in section(soot, "Monsters that deal it")


def test_an_entry_says_which_packs_made_and_changed_it(content):
    subtitle = entry(content, content.monsters["nethack:jackal"]).subtitle
    assert subtitle.startswith("Monster from nethack, changed by") and subtitle.endswith("chimney")


def test_a_sheet_explains_its_numbers(content):
    text = words(sheet_entry(content, sweep(content, 10), explain=True))
    assert "Magic resistance 30 - Sweep: +30, from level 10" in text
    assert "Soot 50%" in text


@pytest.mark.parametrize(("level", "shown"), [(6, False), (7, True)])
def test_a_sheet_hides_the_variant_until_its_level(content, level, shown):
    assert ("Pale" in words(sheet_entry(content, sweep(content, level), explain=True))) == shown


def test_a_monsters_hit_points_are_a_range_and_a_mean(content):
    assert "Hit points 2 to 12 " in words(entry(content, content.monsters["chimney:con"]))
    assert "Hit points 80 " in words(entry(content, content.monsters["chimney:flue-worm"]))


def test_an_item_tells_a_hero_only_what_concerns_them(content):
    brush = content.items["chimney:brush"]
    general, own = words(entry(content, brush)), words(entry(content, brush, sweep(content, 5)))
    assert "Frequency 5" in general and "fails (40 - magic resistance)%" in general
    assert "Frequency" not in own and "fails 25% of the time" in own and "Hands 1.5" in own


def test_a_brief_entry_says_what_an_item_does_and_not_where_it_is_had(content):
    sword = content.items["core:short-sword"]
    full, brief = words(entry(content, sword)), words(entry(content, sword, brief=True))
    assert "Price" in full and "Comes with" in full
    assert "Damage" in brief and "Price" not in brief and "Comes with" not in brief


def test_a_resistance_that_lets_nothing_through_is_listed_as_immunity(content):
    stone = entry(content, content.elements["angband:petrification"])
    assert "Resistant" not in [each.title for each in stone.sections]
    assert "acid blob" in section(stone, "Immune")


def test_a_stat_that_comes_late_is_not_given_for_the_levels_before(content):
    late = growing(Voice(content), Formula.parse("level / 4"), "+", since=8)
    assert str(late) == "+2 at level 8, rising to +12 at 50 (level / 4)"
