import re
import subprocess
import sys
from pathlib import Path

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
