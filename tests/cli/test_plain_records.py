"""The files that a game writes for people to read hold no control characters."""

import json

from game import Game
from game.session import hall
from game.session.error_reports import write_report
from game.session.obituary import obituary

SEED = "a\x1b[2J\x9b\u202e\nb"


def plain(text):
    return text.replace("\n", "").isprintable()


def test_an_obituary_shows_the_seed_as_text(content):
    text = obituary(Game.new(SEED, content=content).view(), None)
    assert text.endswith("\nSeed a\ufffd[2J\ufffd\ufffd b\n")


def test_the_hall_writes_and_reads_plain_text(tmp_path):
    path = hall.add_run(tmp_path, "a", f"Ann{SEED}\n", hall.Card("Ann"))
    assert plain(path.read_text("utf-8"))
    path.write_bytes("Zoë\x1b\r\n".encode("utf-16"))
    assert hall.entries(tmp_path)[0].text() == "Zoë\ufffd\n"


def test_an_error_report_escapes_the_seed_and_keeps_it_whole(content, home):
    write_report(ValueError(SEED), Game.new(SEED, content=content))
    (path,) = (home / "reports").iterdir()
    text = path.read_text("utf-8")
    assert plain(text)
    assert json.loads(text)["game"]["setup"]["seed"] == SEED
