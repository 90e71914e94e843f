import json
import shutil
from pathlib import Path

import pytest

from manyfolk.cli import main


@pytest.fixture
def keep(tmp_path):
    """A copy of a small, faultless design."""
    return Path(shutil.copytree(Path(__file__).parent / "keep", tmp_path / "keep"))


@pytest.fixture
def baseclass(tmp_path):
    """Write a baseclass named `sage`. The lines given start at line 4."""

    def write(*lines, folder=tmp_path):
        path = folder / "sage.txt"
        top = ["// BaseClass database file", r"\(BEGIN)", "name = sage"]
        path.write_text("\n".join([*top, *lines, r"\(END)"]), encoding="utf-8")
        return path

    return write


@pytest.fixture
def dc(capsys):
    """Run `manyfolk dc ...`, and give its status, output and messages."""

    def run(*arguments):
        status = 0
        try:
            main(["dc", *map(str, arguments)])
        except SystemExit as stop:
            status = stop.code or 0
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def show(dc):
    def run(path, name, options=""):
        status, out, err = dc("show", path, name, *options.split(), "--json")
        assert status == 0, err
        return json.loads(out)

    return run
