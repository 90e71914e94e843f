import io
import sys

import pytest

from manyfolk.cli import main
from manyfolk.tui.home import Home
from manyfolk.tui.sitting import Sitting, Wish


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("MANYFOLK_HOME", str(tmp_path / "home"))
    (tmp_path / "home").mkdir()
    return Home()


@pytest.fixture
def typed(monkeypatch, capsys):
    """Run the command with lines for its input, and give all that it printed."""

    def run(lines, *options, status=0):
        text = (
            lines
            if isinstance(lines, io.IOBase)
            else io.StringIO(lines.replace("; ", "\n") + "\n" * bool(lines))
        )
        monkeypatch.setattr(sys, "stdin", text)
        code = 0
        try:
            main(list(options))
        except SystemExit as stop:
            code = stop.code or 0
        printed = "".join(capsys.readouterr())
        assert code == status, printed
        return printed

    return run


@pytest.fixture
def sit(home):
    """A sitting at its first question."""

    def begin(species="minotaur", cls="warrior", **wishes):
        sitting = Sitting(home, Wish(species, cls, **{"seed": 1, **wishes}), (), by_line=False)
        dialogue = sitting.run()
        next(dialogue)
        return sitting, dialogue

    return begin
