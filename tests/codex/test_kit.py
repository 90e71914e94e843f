import io
import re
import shlex
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"


def test_the_reference_has_not_drifted(run):
    fresh = run("pack", "reference").out == (DOCS / "modding-reference.md").read_text("utf-8")
    assert fresh, "run: manyfolk pack reference > docs/modding-reference.md"


def test_the_reference_links_only_to_its_own_headings():
    text = (DOCS / "modding-reference.md").read_text("utf-8")
    headings = re.findall("^#+ (.*)", text, re.MULTILINE)
    anchors = {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}
    assert set(re.findall(r"\]\(#(.*?)\)", text)) <= anchors


def test_the_schema_describes_files_as_they_are_written(run):
    schema = run("pack", "schema").json
    monster = schema["$defs"]["Monster"]
    assert "extends" in monster["properties"] and "id" not in monster["properties"]
    assert "required" not in monster  # a parent may supply any key
    assert schema["$defs"]["Attack"]["required"] == ["method"]
    assert "add" in monster["properties"]["flags"]["anyOf"][1]["properties"]
    assert monster["properties"]["ac"]["description"] == "Lower is better."
    assert monster["additionalProperties"] is False


@pytest.mark.parametrize(
    ("name", "why"),
    [("full", "holds other files"), ("full/pack.toml", "is a file"), ("Core", "bundled")],
)
def test_a_new_pack_replaces_nothing(run, tmp_path, name, why):
    (tmp_path / "full").mkdir()
    (tmp_path / "full/pack.toml").write_text("mine")
    ran = run("pack", "new", tmp_path / name)
    assert ran.status and why in ran.err
    assert [each.read_text() for each in tmp_path.rglob("*.toml")] == ["mine"]


def test_a_new_pack_takes_its_id_from_the_folder(run, tmp_path):
    assert run("pack", "new", tmp_path / "Zoë's Mod", "--json").json["id"] == "zoe-s-mod"


def test_the_tutorial(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MANYFOLK_HOME", str(tmp_path / "home"))
    tutorial = (DOCS / "modding-tutorial.md").read_text("utf-8")
    blocks = re.findall(r"```(\w+)\n(.*?)\n(.*?)```", tutorial, re.DOTALL)
    assert {language for language, _, _ in blocks} == {"toml", "diff", "console"}
    for language, first, rest in blocks:
        file = Path(first.removeprefix("# "))
        if language == "toml":
            file.write_text(f"{first}\n{rest}")
        elif language == "diff":
            for old, new in re.findall(r"^-(.*)\n\+(.*)", rest, re.MULTILINE):
                file.write_text(file.read_text().replace(old, new))
        else:
            typed = re.findall("^> (.*\n)", rest, re.MULTILINE)
            monkeypatch.setattr("sys.stdin", io.StringIO("".join(typed)))
            ran = run(*shlex.split(first.removeprefix("$ manyfolk")))
            assert ran.status == ("check" in first and ".toml:" in rest), ran.err
            for expected in re.split(r"\n(?:> .*)?|\.\.\.", rest):
                assert " ".join(expected.split()) in ran.words, first
