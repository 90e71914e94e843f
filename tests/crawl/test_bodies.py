"""What each body can wear, what it resists, and what it makes of its own people's gear."""

import pytest
from crawl.heroes import content, hero, share, sheet

from manyfolk.dice import Stream
from manyfolk.rules.birth import Build, make_hero, named_item
from manyfolk.rules.blows import facing_missile
from manyfolk.rules.damage import taken
from manyfolk.rules.gear import why_not_wear

each = pytest.mark.parametrize
SPECIES = [key[6:] for key in content.species if key.startswith("crawl:")]
ODD = {"ogre", "troll", "draconian", "spriggan"}
SMALL = {"halfling", "kobold", "spriggan"}
UNHOLY = {"demonspawn", "ghoul", "mummy", "vampire"}
LARGE_WEAPONS = [
    "dire flail", "great mace", "great sword", "triple sword", "battleaxe", "executioners axe",
    "halberd", "scythe", "glaive", "bardiche", "longbow",
]  # fmt: skip
UNDEAD = {"torment-resistance": 1, "poison-resistance": 1, "cold-resistance": 1}
UNDEAD["negative-energy-resistance"] = 3
INNATE = {
    "centaur": {"tough-skin": 3, "fast-movement": 2, "deformed-body": 1, "fast-metabolism": 2,
                "hooves": 1},
    "deep-dwarf": {"slow-healing": 3, "sense-surroundings": 2},
    "halfling": {"slow-metabolism": 1},
    "hill-orc": {"saprovorous": 1},
    "kenku": {"beak": 1, "talons": 1},
    "kobold": {"saprovorous": 2, "carnivorous": 3},
    "minotaur": {"horns": 2},
    "naga": {"acute-vision": 1, "poison-resistance": 1, "deformed-body": 1},
    "ogre": {"tough-skin": 1, "fast-metabolism": 1, "saprovorous": 1},
    "spriggan": {"acute-vision": 1, "fast-movement": 3, "herbivorous": 3, "slow-metabolism": 3},
    "troll": {"tough-skin": 2, "fur": 1, "regeneration": 2, "fast-metabolism": 3, "saprovorous": 2,
              "gourmand": 1},
    "ghoul": {**UNDEAD, "saprovorous": 3, "carnivorous": 3, "slow-healing": 1},
    "mummy": UNDEAD,
    "vampire": {"fangs": 3, "acute-vision": 1, "negative-energy-resistance": 1},
}  # fmt: skip
NEWBORN = {name: hero(name) for name in SPECIES}


@each("name", SPECIES)
def test_innate_mutations(name):
    held = {key[6:]: level for key, level in NEWBORN[name].sheet.body.mutations.items()}
    assert held == INNATE.get(name, {})


@each(
    ("items", "barred"),
    [
        (["plate mail", "leather armour", "gloves"], ODD),
        (
            ["robe", "animal skin", "troll leather armour", "dragon armour", "cap", "wizard hat"],
            set(),
        ),
        (["helmet"], ODD | {"minotaur", "kenku"}),
        (["boots"], ODD | {"centaur", "naga", "kenku"}),
        (["centaur barding"], set(SPECIES) - {"centaur"}),
        (["naga barding"], set(SPECIES) - {"naga"}),
        (["large shield", *LARGE_WEAPONS], SMALL),
        (["shield"], {"spriggan"}),
        (["buckler"], {"ogre", "troll", "draconian"}),
        (["giant club", "giant spiked club"], set(SPECIES) - {"ogre", "troll"}),
        (["mace of holy wrath"], UNHOLY),
        (["quarterstaff", "dagger", "cloak"], set()),
    ],
)
def test_who_cannot_equip_what(items, barred):
    for item in (named_item(content, name) for name in items):
        assert {name for name in SPECIES if why_not_wear(content, NEWBORN[name], item)} == barred


@each(
    ("name", "weapon", "half_hands"),
    [
        ("human", "long sword", 2), ("human", "trident", 3), ("centaur", "trident", 3),
        ("halfling", "short sword", 2), ("halfling", "long sword", 3), ("kobold", "trident", 4),
        ("spriggan", "dagger", 2), ("spriggan", "quick blade", 2), ("spriggan", "short sword", 3),
        ("spriggan", "spear", 3), ("spriggan", "long sword", 4),
        ("ogre", "katana", 2), ("troll", "trident", 2), ("ogre", "giant club", 4),
    ],
)  # fmt: skip
def test_grip(name, weapon, half_hands):
    assert sheet(name, gear=[weapon])["grip"] == half_hands


@each(
    ("name", "level", "gear", "ac"),
    [
        ("centaur", 1, [], 3), ("ogre", 1, [], 1), ("troll", 1, [], 3),
        ("naga", 2, [], 0), ("naga", 3, [], 1), ("naga", 27, [], 9),
        ("red", 7, [], 2), ("red", 8, [], 3), ("red", 11, [], 3), ("red", 12, [], 4),
        ("grey", 7, [], 2), ("grey", 8, [], 3), ("grey", 10, [], 4), ("grey", 26, [], 12),
        ("human", 1, ["plate mail"], 10), ("naga", 1, ["plate mail"], 5),
        ("centaur", 1, ["plate mail"], 8), ("naga", 1, ["naga barding"], 4),
    ],
)  # fmt: skip
def test_ac(name, level, gear, ac):
    assert sheet(name, level, gear=gear)["ac"] == ac


@each(
    ("name", "make", "ac_percent", "toward_spells"),
    [
        ("human", "dwarven", 113, 1), ("mountain-dwarf", "dwarven", 126, 0),
        ("deep-dwarf", "dwarven", 126, 0), ("human", "elven", 100, -2),
        ("high-elf", "elven", 107, -3), ("deep-elf", "elven", 107, -3),
        ("sludge-elf", "elven", 107, -3), ("human", "orcish", 100, 0),
        ("hill-orc", "orcish", 113, -1), ("hill-orc", "elven", 100, -2),
    ],
)  # fmt: skip
def test_racial_armour(name, make, ac_percent, toward_spells):
    worn = sheet(name, gear=[f"{make} chain mail"])
    assert (worn["gear_ac"], worn["spell_armour_penalty"]) == (6 * ac_percent, toward_spells)


def edge(name, weapon, missile=None):
    """The gain over a plain item: accuracy and its spread, then damage and its spread."""

    def figures(item):
        facing = sheet(name, gear=[] if missile else [item])
        if missile == "itself":
            facing = facing_missile(content, facing, named_item(content, item), None)
        elif missile:
            shot, launcher = named_item(content, missile), named_item(content, item)
            facing = facing_missile(content, facing, shot, launcher)
        return [
            facing[stat]
            for stat in ("accuracy", "accuracy_spread", "damage_bonus", "damage_spread")
        ]

    return [a - b for a, b in zip(figures(weapon), figures(weapon.split(" ", 1)[1]), strict=True)]


@each(
    ("name", "weapon", "missile", "gain"),
    [
        ("mountain-dwarf", "dwarven hand axe", None, [0, 0, 0, 2]),
        ("mountain-dwarf", "dwarven hand axe", "itself", [0, 0, 1, 0]),
        ("deep-dwarf", "dwarven crossbow", "bolt", [1, 0, 1, 0]),
        ("high-elf", "elven dagger", None, [1, 1, 0, 0]),
        ("deep-elf", "elven dagger", "itself", [1, 0, 0, 0]),
        ("sludge-elf", "elven bow", "arrow", [2, 0, 1, 0]),
        ("hill-orc", "orcish spear", None, [0, 0, 0, 1]),
        ("hill-orc", "orcish spear", "itself", [0, 0, 1, 0]),
        ("human", "dwarven hand axe", None, [0, 0, 0, 0]),
    ],
)
def test_racial_weapons(name, weapon, missile, gain):
    assert edge(name, weapon, missile) == gain


@each("weapon", ["demon blade", "demon trident", "demon whip"])
def test_demonic_weapons(weapon):
    assert [sheet(name, gear=[weapon])["damage_spread"] for name in ("demonspawn", "human")] == [
        2,
        0,
    ]


@each(
    ("name", "weapon", "armour"),
    [
        ("mountain-dwarf", ["core:dwarven"], ["core:dwarven"]),
        ("hill-orc", ["core:orcish"], ["core:orcish"]),
        ("high-elf", ["core:elven"], []),
        ("human", [], []),
    ],
)
def test_a_warriors_kit_is_of_its_peoples_make(name, weapon, armour):
    warrior = make_hero(content, Build(f"crawl:{name}", "zangband:warrior"), Stream(1))
    makes = {content.items[item.kind].slot: list(item.qualities) for item in warrior.worn}
    assert (makes["core:weapon"], makes["core:body"]) == (weapon, armour)


@each(("cls", "armour"), [("fighter", []), ("thief", ["core:elven"])])
def test_only_a_fighters_body_armour_is_not_made_elven(cls, armour):
    elf = make_hero(content, Build("crawl:high-elf", f"dungeoncraft:{cls}"), Stream(1))
    makes = {content.items[item.kind].slot: list(item.qualities) for item in elf.worn}
    assert (makes["core:weapon"], makes["core:body"]) == (["core:elven"], armour)


@each("name", ["ogre", "troll", "red"])
def test_the_broad_are_hindered_less_by_a_large_shield_but_more_than_by_a_plain_one(name):
    skills = {"unarmed combat": 20}
    large, plain = (sheet(name, gear=[each], skills=skills) for each in ("large shield", "shield"))
    human = sheet("human", gear=["large shield"], skills=skills)
    assert (large["shield_penalty"], human["shield_penalty"]) == (1, 2)
    assert plain["spell_hindrance"] < large["spell_hindrance"] < human["spell_hindrance"]
    assert plain["auxiliary_chance"] > large["auxiliary_chance"] > human["auxiliary_chance"]


def test_armour_weighs_half_as_much_again_on_a_spriggan():
    assert sheet("spriggan", gear=["swamp dragon armour"])["body_penalty"] == 3


def test_troll_leather_does_nothing_for_a_troll():
    for name, helps in ("troll", False), ("ogre", True):
        bare, clad = sheet(name), sheet(name, gear=["troll leather armour"])
        assert (clad["hp_regen"] > bare["hp_regen"]) == helps
        assert (clad["food_per_turn"] > bare["food_per_turn"]) == helps


@each(
    ("name", "level", "element", "percent"),
    [
        ("red", 14, "fire", 50), ("white", 14, "cold", 50), ("green", 7, "poison", 0),
        ("yellow", 7, "acid", 34), ("black", 18, "electricity", 20),
        ("mottled", 6, "sticky flame", 0), ("pale", 6, "steam", 33),
        ("deep-dwarf", 14, "negative", 67),
    ],
)  # fmt: skip
def test_resistances_that_come_with_a_level(name, level, element, percent):
    assert [share(hero(name, each), element) for each in (level - 1, level)] == [100, percent]


@each(("name", "fire"), [("ghoul", 100), ("mummy", 150)])
def test_what_the_dead_resist(name, fire):
    shares = [share(hero(name), each) for each in ("torment", "poison", "negative", "cold", "fire")]
    assert shares == [0, 0, 0, 50, fire]
    assert sheet(name)["sustain_chance"] == 100


def test_an_innate_resistance_rises_with_mutation():
    red = hero("red", 14, mutations={"fire-resistance": 1})
    assert share(red, "fire") == 20
    assert taken(content, red.sheet, "angband:steam").value({"amount": 100}) == 50
    assert sheet("deep-dwarf", 14)["sustain_chance"] == 33


@each(
    ("element", "hurt"),
    [("dispel-undead", {"ghoul", "mummy", "vampire"}), ("ignite-poison", {"kobold", "naga"})],
)
def test_who_is_hurt_by(element, hurt):
    harm = {name: taken(content, NEWBORN[name].sheet, f"angband:{element}") for name in SPECIES}
    assert {name for name in SPECIES if harm[name].distribution({"amount": 30}).max} == hurt


def test_a_green_draconian_can_be_ignited_once_it_has_its_colour():
    harm = (taken(content, sheet("green", level), "angband:ignite-poison") for level in (6, 7))
    assert [each.value({"amount": 30}) for each in harm] == [0, 30]


@each(("level", "most"), [(1, 2), (3, 3), (27, 11)])
def test_a_deep_dwarf_shaves_every_hurt(level, most):
    for element in None, "angband:fire":
        left = taken(content, sheet("deep-dwarf", level), element).distribution({"amount": 20})
        assert (left.min, left.max) == (20 - most, 19)


def test_who_sees_the_invisible():
    seeing = {name for name in SPECIES if NEWBORN[name].sheet["sees_invisible"]}
    assert seeing == {"naga", "spriggan", "vampire"}


@each(("name", "percent", "extra"), [("troll", 100, 40), ("ghoul", 67, 0), ("deep-dwarf", 0, 0)])
def test_healing(name, percent, extra):
    body = sheet(name, 5)
    assert body["hp_regen"] == (body["max_hp"] // 3 + extra) * percent // 100


def test_nothing_but_trog_makes_a_deep_dwarf_heal():
    dwarf = sheet("deep-dwarf", gear=["ring of regeneration"], statuses=["core:regeneration"])
    assert (dwarf["hp_regen"], dwarf["attribute_recovery"]) == (0, 0)
    assert sheet("deep-dwarf", statuses=["trogs-hand"])["hp_regen"] == 100


def test_who_rages_more_easily():
    bonus = {name: 50 - NEWBORN[name].sheet["rage_failure"] for name in SPECIES}
    easier = {"mountain-dwarf": 10, "deep-dwarf": 10, "hill-orc": 10, "ogre": 10, "troll": 30}
    assert {name: each for name, each in bonus.items() if each} == easier


@each(
    ("name", "carried", "left_behind"),
    [
        ("deep-dwarf", "wand-of-healing", "meat-ration"),
        ("kobold", "meat-ration", "bread-ration"),
        ("ghoul", "meat-ration", "bread-ration"),
        ("vampire", "potion-of-blood", "bread-ration"),
        ("mummy", "scroll-of-teleportation", "potion-of-healing"),
    ],
)
def test_a_kit_suits_the_species(name, carried, left_behind):
    warrior = make_hero(content, Build(f"crawl:{name}", "zangband:warrior"), Stream(1))
    kinds = [item.kind.partition(":")[2] for item in warrior.items]
    assert carried in kinds
    assert left_behind not in kinds
