"""A file is UTF-8 or has a byte-order mark. Anything else is refused with its line, and never guessed at."""

import pytest

from game import ContentError, load_content
from game.content.reading.files import parse_file
from game.ui.asset_checks import review_with_assets
from game.ui.settings_file import SettingsFile

GUN = '[item.gun]\ncopy_from = "assault_rifle"\nname = "Ружьё"\n'
ADVICE = "save the file as UTF-8"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_byte_order_mark_is_honoured(encoding, newline):
    data = f"\ufeff{GUN}".replace("\n", newline).encode(encoding)
    assert parse_file("a.toml", data).tables["item"]["gun"]["name"] == "Ружьё"


@pytest.mark.parametrize(
    ("data", "line"),
    [
        (GUN.encode("cp1251"), 3),
        (GUN.replace("\n", "\r").encode("cp1251"), 3),
        (GUN.replace("Ружьё", "Épée").replace("\n", "\r\n").encode("cp1252"), 3),
        (GUN.replace("Ружьё", "猟銃").encode("shift_jis"), 3),
        (GUN.encode("utf-8-sig") + b"# one stray \x92\n", 4),
        (GUN.encode("utf-16")[:-1], 3),
        (GUN.encode("utf-16-le"), 1),
        (GUN.encode("utf-32"), 1),
    ],
    ids=["cp1251", "cr", "cp1252", "shift_jis", "stray byte", "cut short", "no mark", "utf-32"],
)
def test_any_other_encoding_is_refused_with_its_line(data, line):
    with pytest.raises(ContentError, match=ADVICE) as caught:
        parse_file("a.toml", data)
    assert [problem.line for problem in caught.value.problems] == [line]


def test_files_that_name_an_unreadable_entry_are_not_blamed(mod):
    with pytest.raises(ContentError, match=f"a.toml:3: .*{ADVICE}") as caught:
        load_content([mod(GUN.encode("cp1251"), files={"b.toml": '[item.other]\ncopy_from = "gun"\n'})])
    assert len(caught.value.problems) == 1


def test_every_kind_of_asset_file_is_read_in_the_same_way(mod):
    folders = ("sprites", "ground", "atlas", "vistas", "sounds")
    place = mod(files={f"assets/{folder}/a.toml": "\n# café".encode("cp1252") for folder in folders})
    errors = review_with_assets([place]).errors
    assert [(error.line, ADVICE in error.message) for error in errors] == [(2, True)] * len(folders)


def test_settings_in_an_old_code_page_are_reported_and_left_alone(home):
    home.mkdir()
    data = 'tips = false\nmods = ["ружья"]\n'.encode("cp1251")
    (home / "settings.toml").write_bytes(data)
    stored = SettingsFile()
    assert [(problem.line, ADVICE in problem.message) for problem in stored.problems] == [(2, True)]
    stored.settings.music_volume = 5
    stored.write()
    assert (home / "settings.toml").read_bytes() == data


def test_toml_1_1_is_read():
    assert parse_file("a.toml", b"a = {\n  b = 1,\n}").tables == {"a": {"b": 1}}
