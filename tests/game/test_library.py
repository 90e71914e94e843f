import re
import subprocess
import sys
from pathlib import Path

import pytest

import manyfolk

PAGE = Path(__file__).parents[2] / "docs" / "library.md"


def test_the_examples_of_the_library_page_run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    exec("\n".join(re.findall(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)), {})
    assert "Floor 3" in capsys.readouterr().out


def test_the_page_names_everything_that_is_public():
    for name in manyfolk.__all__:
        assert getattr(manyfolk, name) and f"`{name}" in PAGE.read_text("utf-8")


def test_importing_the_package_imports_nothing_heavy():
    code = "import sys, manyfolk; print(*{'numpy', 'pydantic', 'tcod'} & set(sys.modules))"
    assert (
        subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout.strip()
        == b""
    )


@pytest.mark.parametrize("name", ["acuracy", "resists.fier", "skill.short-blades", "hp"])
def test_a_sheet_refuses_a_name_that_it_does_not_have(name):
    sheet = manyfolk.sheet(manyfolk.load(), manyfolk.Build("human", "warrior"))
    assert (sheet["flies"], sheet["resists.fire"], sheet["skill.short_blades"]) == (0, 0, 0)
    with pytest.raises(manyfolk.ManyfolkError):
        sheet[name]
    with pytest.raises(manyfolk.ManyfolkError):
        sheet.explain(name)


@pytest.mark.parametrize("gear", ["plate mail", ["plate mail"], ("plate mail",)])
def test_a_build_takes_its_gear_as_people_write_it(gear):
    build = manyfolk.Build("human", "warrior", gear=gear)
    assert manyfolk.sheet(manyfolk.load(), build)["wearing.plate_mail"] == 1
