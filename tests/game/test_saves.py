import gzip
import json

import pytest
from arena import Arena
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from packs import write_pack

import manyfolk
from manyfolk import Build, Game, ManyfolkError, commands
from manyfolk.dice import Stream
from manyfolk.game import replays
from manyfolk.game.grid import CELLS, DIRECTIONS

seeded = settings(
    derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)


def any_command(stream, game):
    """Sense and nonsense, mixed."""
    pick, hero = stream.choice, game.view.hero
    letter = pick([*(item.letter for item in hero.items), "Z", ""])
    aim = pick([None, hero.cell, hero.cell + 2, stream.below(CELLS), -5, 10**9])
    extras = {"aim": aim, "chosen": pick([None, letter, "a"]), "monster": pick([None, "newt", "?"])}
    powers = [terms.record.id for terms in game.view.powers()]
    return pick(
        [
            *[commands.Explore(), commands.Fight()] * 4,
            commands.Move(pick(DIRECTIONS)),
            commands.Attack(pick(DIRECTIONS)),
            commands.Run(pick(DIRECTIONS)),
            commands.Stairs(stream.percent(80)),
            commands.Travel(aim or 0),
            commands.Use(pick([letter, letter, 0, None, 7]), **extras),
            commands.Cast(pick([*powers, "nothing"]), **extras),
            commands.Throw(letter, aim),
            commands.Fire(aim),
            commands.Equip(letter),
            commands.Unequip(letter),
            commands.Drop(letter, pick([None, 0, 1, 99])),
            commands.PickUp(pick([None, 0, -1])),
            commands.Buy(stream.between(-1, 5), stream.between(0, 2)),
            commands.Sell(letter),
            commands.Study("magic missile"),
            commands.Raise("con"),
            *(commands.Eat(), commands.Close(), commands.Wait()),
        ]
    )


def snapshot(game, path):
    game.save(path)
    return json.loads(gzip.decompress(path.read_bytes()))


@pytest.mark.parametrize(
    ("species", "cls", "depth"),
    [
        ("minotaur", "warrior", 0),
        ("demonspawn", "chaos-warrior", 9),
        ("crawl:vampire", "mage", 16),
        ("spectre", "mindcrafter", 23),
    ],
)
def test_saving_loading_and_copying_at_any_step_change_nothing(tmp_path, species, cls, depth):
    content, stream, path = manyfolk.load(), Stream(depth), tmp_path / "game"
    build = Build(species, cls, level=1 + 2 * depth)
    steady, broken = (Game.start(content, build, 3, depth=depth) for _ in range(2))
    for step in range(240):
        command = any_command(stream, steady)
        happened = steady.perform(command)
        assert happened == broken.perform(command), (step, command)
        assert all(manyfolk.describe(content, event) for event in happened)
        if step % 12 == 0:
            broken.save(path)
            broken = Game.load(content, path) if step % 24 else broken.copy()
    assert snapshot(steady, path) == snapshot(broken, path)

    replays.write(tmp_path / "replay", steady)
    replay = replays.read(tmp_path / "replay")
    again = replay.begin(content)
    for command in replay.commands:
        again.perform(command)
    assert snapshot(again, path) == snapshot(steady, path)


def test_a_copy_leaves_the_original_alone(tmp_path):
    game = Game.start(manyfolk.load(), Build("troll", "warrior"), 1, depth=1)
    before, twin = snapshot(game, tmp_path / "game"), game.copy()
    for _ in range(20):
        twin.perform(commands.Explore())
        twin.perform(commands.Fight())
    assert snapshot(game, tmp_path / "game") == before != snapshot(twin, tmp_path / "game")


@pytest.fixture
def saved(tmp_path):
    Game.start(manyfolk.load(), Build("troll", "warrior"), 1, depth=2).save(tmp_path / "game")
    return tmp_path / "game"


def rewrite(path, change):
    data = json.loads(gzip.decompress(path.read_bytes()))
    change(data)
    path.write_bytes(gzip.compress(json.dumps(data).encode()))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_bytes(path.read_bytes()[:-40]), "damaged"),
        (lambda path: path.write_bytes(b""), "damaged"),
        (lambda path: path.write_text("dear diary"), "not a saved game"),
        (lambda path: rewrite(path, lambda data: data.update(format=2)), "newer version"),
        (lambda path: rewrite(path, lambda data: data["state"].pop("hero")), "damaged"),
        (lambda path: rewrite(path, lambda data: data["packs"].update(mod="x")), "the pack 'mod'"),
    ],
)
def test_a_save_that_cannot_be_used_says_why_and_stays_untouched(saved, spoil, cause):
    spoil(saved)
    before = saved.read_bytes()
    with pytest.raises(ManyfolkError, match=cause):
        Game.load(manyfolk.load(), saved)
    assert saved.read_bytes() == before


@settings(seeded, max_examples=60)
@given(st.data())
def test_a_mangled_save_loads_or_is_refused(saved, data):
    def mangle(node):
        key = data.draw(st.sampled_from(list(node) if isinstance(node, dict) else range(len(node))))
        if node[key] and isinstance(node[key], dict | list) and data.draw(st.integers(0, 5)):
            return mangle(node[key])
        node[key] = data.draw(st.sampled_from([None, -1, 10**30, "x", [], {}]))
        return None

    copy = saved.with_name("copy")
    copy.write_bytes(saved.read_bytes())
    rewrite(copy, lambda whole: mangle(whole["state"]))
    try:
        assert Game.load(manyfolk.load(), copy).view.hero.cls
    except ManyfolkError as error:
        assert "copy" in str(error)


def test_editing_a_pack_does_not_break_a_save(tmp_path):
    wasp = '[monsters.wasp]\nextends = "newt"\n'
    content = manyfolk.load(write_pack(tmp_path, wasp))
    Game.start(content, Build("troll", "warrior"), 1, spawn=("my-mod:wasp",)).save(
        tmp_path / "game"
    )

    renamed = '[terrain.new]\nglyph = "x"\n[monsters.hornet]\nextends = "newt"\naka = ["wasp"]\n'
    game = Game.load(manyfolk.load(write_pack(tmp_path, renamed)), tmp_path / "game")
    assert [each.who.kind for each in game.view.monsters()] == ["my-mod:hornet"]
    with pytest.raises(ManyfolkError, match="needs 'my-mod:wasp'"):
        Game.load(manyfolk.load(write_pack(tmp_path, "")), tmp_path / "game")


def test_a_full_disk_leaves_the_last_save_whole(saved, monkeypatch):
    def no_room(_):
        raise OSError(28, "No space left on device")

    game, before = Game.load(manyfolk.load(), saved), saved.read_bytes()
    game.perform(commands.Wait())
    monkeypatch.setattr("os.fsync", no_room)
    with pytest.raises(OSError, match="No space"):
        game.save(saved)
    assert saved.read_bytes() == before and list(saved.parent.iterdir()) == [saved]


def test_a_bad_line_of_a_replay_is_named(tmp_path):
    game = Game.start(manyfolk.load(), Build("troll", "warrior"), 1)
    game.perform(commands.Wait())
    replays.write(path := tmp_path / "replay", game)
    path.write_text(path.read_text() + '{"do": "Fly"}\n')
    with pytest.raises(ManyfolkError, match="replay:3: "):
        replays.read(path)


@pytest.mark.parametrize(
    "change",
    [
        lambda state: state["floors"]["2"].update(up=-1),
        lambda state: state["floors"]["2"].update(down=CELLS),
        lambda state: state["floors"]["2"].update(plan=""),
        lambda state: state["floors"]["2"].update(hidden=[CELLS]),
        lambda state: state["floors"]["2"]["monsters"][0].update(cell=state["hero"]["cell"]),
        lambda state: state["floors"]["2"]["monsters"][0].update(max_hp=0),
        lambda state: state["hero"]["items"][0].update(kind=""),
        lambda state: state["hero"].update(level=10**30),
        lambda state: state["hero"].update(ready=10**30),
        lambda state: state.update(disguises={}),
    ],
)
def test_a_save_that_could_not_be_played_is_refused(saved, change):
    rewrite(saved, lambda data: change(data["state"]))
    with pytest.raises(ManyfolkError, match="damaged"):
        Game.load(manyfolk.load(), saved)


def test_a_save_plays_on_when_a_pack_changes_what_is_worn_or_hidden(tmp_path):
    before = """
        items.charm = { glyph = "*", slot = "amulet" }
        terrain.pit = { glyph = "^", disguise = "floor" }
    """
    content = manyfolk.load(write_pack(tmp_path, before))
    arena = Arena(content=content, gear=("my-mod:charm",))
    arena.build("my-mod:pit", 5)
    arena.game.save(tmp_path / "game")
    after = before.replace(', slot = "amulet"', "").replace('"floor"', '"grass"')
    game = Game.load(manyfolk.load(write_pack(tmp_path, after)), tmp_path / "game")
    assert game.view.terrain(arena.cell(5)).id == "core:grass"
    assert [item.worn for item in game.view.pack()] == [False]
