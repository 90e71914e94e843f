"""Starting a game, and resuming one."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from manyfolk.content import Content, load, matches
from manyfolk.content.fields import Record
from manyfolk.errors import ManyfolkError
from manyfolk.game import commands, saves
from manyfolk.game.events import Changed
from manyfolk.game.game import Game
from manyfolk.game.state import Start
from manyfolk.tui import obituary
from manyfolk.tui.dialogues.birth import choose_build
from manyfolk.tui.home import LastBuild, write_note
from manyfolk.tui.keeper import Keeper
from manyfolk.tui.play import Play
from manyfolk.tui.questions import Dialogue

if TYPE_CHECKING:
    from manyfolk.tui.sitting import Sitting, Wish


def begin(sitting: "Sitting") -> Dialogue[None]:
    home, wish, content = sitting.home, sitting.wish, sitting.content
    _check_settings(sitting, content)
    build = yield from choose_build(content, home, wish)
    if build is None:
        return
    path = home.save_of(build.name)

    def start() -> Game:
        if path.exists():
            raise _still_alive(build.name)
        return Game.start(content, build, wish.seed, depth=wish.depth, spawn=wish.spawn)

    play = _sit_down(sitting, Keeper(home, path, start))
    play.tell([each for each in play.keeper.game.opening if not isinstance(each, Changed)])
    if play.save():
        with suppress(OSError):
            write_note(
                home.last_build, LastBuild(build.species, build.cls, " ".join(build.choices))
            )


def resume(sitting: "Sitting", path: Path) -> None:
    def reload() -> Game:
        content = _content_for(sitting, path)
        _check_settings(sitting, content)
        game = Game.load(content, path)
        if not _describes(content, sitting.wish, game.view.state.start):
            raise _still_alive(game.view.hero.name)
        return game

    play = _sit_down(sitting, Keeper(sitting.home, path, reload))
    name, standing = play.view.hero.name, obituary.standing(play.view)
    play.say(f"Welcome back{f', {name}' * (name not in standing)}: {standing}.")


def _content_for(sitting: "Sitting", path: Path) -> Content:
    """With the packs that the save needs. One that is gone is left for the save to complain of."""
    loaded = {pack.id for pack in sitting.content.packs}
    needed = saves.packs_of(path).items()
    more = [folder for name, folder in needed if name not in loaded and folder.is_dir()]
    return load(*more, *sitting.packs) if more else sitting.content


def _describes(content: Content, wish: "Wish", start: Start) -> bool:
    """Whether all that the command line says is true of a saved game, so that it can be resumed."""
    build = start.build
    names = ((content.species, wish.species, build.species), (content.classes, wish.cls, build.cls))
    return (
        not wish.new
        and all(not name or _among(kind, name, own) for kind, name, own in names)
        and all(
            any(_among(content.gifts, name, own) for own in build.choices) for name in wish.choices
        )
        and wish.seed in (None, start.seed)
        and wish.level in (1, build.level)
        and wish.depth in (0, start.depth)
        and wish.spawn in ((), start.spawn)
    )


def _among(records: Mapping[str, Record], name: str, full_id: str) -> bool:
    return any(each.id == full_id for each in matches(records, name))


def _still_alive(name: str) -> ManyfolkError:
    return ManyfolkError(
        f"{name} is still alive: give only --name to resume that game, or choose another name"
    )


def _check_settings(sitting: "Sitting", content: Content) -> None:
    records = (*content.items.values(), *content.qualities.values())
    sitting.settings.check_pickup({tag for each in records for tag in each.tagged})


def _sit_down(sitting: "Sitting", keeper: Keeper) -> Play:
    play = sitting.play = Play(keeper, sitting.settings, sitting.by_line)
    wanted = sitting.settings.pickup
    tags = tuple(play.content.rulebook.items.pickup if wanted is None else wanted)
    if tags != tuple(play.view.state.pickup):
        play.do(commands.SetPickup(tags))
    return play
