"""A mod reads nothing outside itself, its text stays text, and its size is bounded."""

import zipfile
from pathlib import Path

import pytest

from game import ContentError, load_content
from game.content.mods import open_mod
from game.content.problems import Problem
from game.content.reading import limits
from game.content.reading.files import parse_file

GUN = '[item.gun]\ncopy_from = "assault_rifle"\n'


def zipped(path, files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return str(path)


def refusal(place):
    with pytest.raises(ContentError) as caught:
        load_content([str(place)])
    return str(caught.value)


@pytest.mark.parametrize("prefix", ["", "Моя папка/", "guns\\"])
def test_a_zip_loads_as_its_folder_would(home, prefix):
    files = {"mod.toml": 'id = "guns"', "枪.toml": GUN, "assets/sprites/a.png": "x", "~$枪.toml": "\0"}
    (home / "mods").mkdir(parents=True)
    zipped(home / "mods/Guns 1.zip", {prefix + n: d for n, d in files.items()} | {"__MACOSX/a.toml": "\0"})
    made = load_content(["guns"])
    assert "gun" in made.item
    assert [(asset.name, asset.read()) for asset in made.assets] == [("sprites/a.png", b"x")]
    assert load_content(list(made.mods.values())).mods == made.mods


@pytest.mark.parametrize("name", ["../a.toml", "/a.toml", "b\\..\\..\\a.toml", "C:/a.toml"])
def test_a_zip_path_cannot_lead_out(tmp_path, name):
    assert "leads out" in refusal(zipped(tmp_path / "m.zip", {"mod.toml": 'id = "m"', name: GUN}))


@pytest.mark.parametrize("target", ["outside", "outside/private.toml"])
def test_a_link_cannot_lead_out(mod, tmp_path, target):
    (tmp_path / "outside").mkdir()
    (tmp_path / "outside/private.toml").write_text("private_words = 1")
    try:
        Path(mod(), "b.toml").symlink_to(tmp_path / target)
    except OSError:
        pytest.skip("this account cannot make links")
    said = refusal(mod())
    assert "leads out" in said
    assert "private_words" not in said


def test_a_bad_zip_is_refused(tmp_path):
    path, files = tmp_path / "m.zip", {"mod.toml": 'id = "m"', "a.toml": GUN}
    assert "plain zip" in refusal(zipped(path, files, zipfile.ZIP_BZIP2))
    assert "limit is 16 MB" in refusal(zipped(path, files | {"a.toml": b" " * (limits.FILE_BYTES + 1)}))
    path.write_bytes(Path(zipped(path, files, zipfile.ZIP_STORED)).read_bytes().replace(b"rifle", b"rifts"))
    assert "damaged in the zip" in refusal(path)
    path.write_bytes(b"PK")
    assert "not a zip" in refusal(path)


@pytest.mark.parametrize("limit", ["FILES", "MOD_BYTES", "TEXT_BYTES"])
def test_a_mod_past_a_limit_is_refused_unread(mod, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 1)
    with pytest.raises(ContentError, match="the limit"):
        open_mod(Path(mod(GUN)))


def test_copies_cannot_multiply_without_end(mod, monkeypatch):
    monkeypatch.setattr(limits, "COPIED_VALUES", 20_000)
    text = GUN + f"tags = {['a'] * 5000}\n" + "".join(f'[item.g{n}]\ncopy_from = "gun"\n' for n in range(9))
    assert refusal(mod(text)).count("too much is copied") == 1


def test_a_chain_of_copies_has_an_end(mod):
    text = "".join(f'[item.g{n}]\ncopy_from = "g{n + 1}"\n' for n in range(2000))
    assert refusal(mod(text + GUN.replace("gun", "g2000"))).count("too many times over") == 1


def test_control_characters_reach_neither_text_nor_terminal():
    tables = parse_file("a", 'a = ["\\u001b[2J\\u0000\u202e\x9b[b]\\n"]'.encode()).tables
    assert tables == {"a": ["\ufffd[2J\ufffd\ufffd\ufffd[b]\n"]}
    assert str(Problem("\x1b[2J\n.toml", 1, "\x07")).isprintable()
