import numpy as np
import pytest

import game as package
from game import Arena, Game, Refusal, commands, prompts
from tests.session.script import on_the_road, play

ASKING = ["ask_defence"]
BRAWL = Arena(
    ("shantach", "khia"), ("wastehound", "skavenger_raider", "king_rat"), "ruins", metres=10, contact=False
)


def reloaded_throughout(start, seed, count, content, path):
    """Plays a game twice, once through a save at every prompt, and gives the prompts that it met."""
    met = set()

    def reload(game):
        met.add(getattr(game.prompt, "topic", type(game.prompt).__name__))
        game.save(path)
        loaded = Game.load(path, content=content)
        assert (loaded.prompt, loaded.state_hash) == (game.prompt, game.state_hash)
        return loaded

    straight = play(start(), seed, count)
    broken = play(start(), seed, count, reload)
    assert broken.journal == straight.journal
    assert broken.state_hash == straight.state_hash
    assert broken.log == straight.log
    return met


def test_a_game_reloaded_at_every_prompt_ends_as_one_played_straight(content, tmp_path):
    wanted, met = {"Creating", "Camping", "contact", "Acting", "defence", "aftermath"}, set()
    for seed in range(12):
        met |= reloaded_throughout(
            lambda seed=seed: Game.new(seed, options=ASKING, content=content),
            seed,
            90,
            content,
            tmp_path / "s",
        )
        if wanted <= met:
            break
    assert wanted <= met


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(100, 130))
def test_long_games_reloaded_at_every_prompt(content, tmp_path, seed):
    def start():
        return Game.new(seed, options=ASKING, content=content)

    assert "Camping" in reloaded_throughout(start, seed, 500, content, tmp_path / "s")


def test_a_brawl_keeps_its_turn_order_through_saves(content, tmp_path):
    def start():
        return Game.new(3, options=ASKING, arena=BRAWL, content=content)

    assert "Acting" in reloaded_throughout(start, 3, 40, content, tmp_path / "s")


MISTAKES = [
    commands.Choose("no such option"),
    commands.PickCharacter("nobody"),
    commands.SetLevel("st", 99),
    commands.Describe(""),
    commands.Move((-5, 10**6)),
    commands.Step(99),
    commands.Attack((9999,), "unarmed"),
    commands.Use("nothing"),
    commands.Equip(9999, "body"),
    commands.Rest(10**6),
    commands.Travel(99),
    commands.Travel(-1),
    commands.Buy(9999),
]


@pytest.mark.parametrize("arena", [None, BRAWL], ids=["road", "arena"])
def test_refusals_views_and_previews_change_nothing(content, arena):
    def pester(game):
        before, given = game.state_hash, len(game.journal)
        game.look.view()
        for command in [*game.legal()[::4], *MISTAKES]:
            game.preview(command)
        for command in MISTAKES:
            with pytest.raises(Refusal):
                game.submit(command)
        assert (game.state_hash, len(game.journal)) == (before, given)
        return game

    def start():
        return Game.new(2, options=ASKING, arena=arena, content=content)

    assert play(start(), 2, 40, pester).state_hash == play(start(), 2, 40).state_hash


@pytest.mark.parametrize(
    "wrong",
    [
        None,
        "travel",
        {"do": "travel", "route": 0},
        commands.Travel,
        commands.Travel("0"),
        commands.Travel(0.0),
        commands.Travel(False),
        commands.Rest(None),
        commands.Rest(object()),
        commands.Improve("luck", "st"),
        commands.Describe("\ud800"),
        commands.Move((1, 2, 3)),
    ],
    ids=lambda wrong: type(wrong).__name__,
)
def test_what_is_not_a_well_typed_command_is_refused(content, wrong):
    game = on_the_road(content)
    before = game.state_hash
    with pytest.raises(Refusal, match=r"not a command|not well formed"):
        game.submit(wrong)
    assert game.preview(wrong).reason
    assert game.state_hash == before


@pytest.mark.parametrize("hours", [0, -1])
def test_a_rest_of_no_time_is_refused(content, hours):
    with pytest.raises(Refusal, match="rest"):
        on_the_road(content).submit(commands.Rest(hours))


def test_a_numpy_integer_counts_as_an_integer(content):
    game = on_the_road(content)
    game.submit(commands.Travel(np.int64(0)))
    assert type(game.journal[-1].command.route) is int


def test_the_hash_tells_games_apart(content):
    hashes = {on_the_road(content, seed).state_hash for seed in (0, -1, 2**64 - 1, "dust")}
    assert len(hashes | {on_the_road(content, 0, name="Other").state_hash}) == 5


def test_a_game_without_a_seed_gets_a_fresh_one(content):
    assert len({Game.new(content=content).view().seed for _ in range(4)}) > 1


def test_every_public_name_resolves_and_no_other_does(content):
    assert all(getattr(package, name) is not None for name in package.__all__)
    assert not hasattr(package, "Table")
    assert isinstance(Game.new(1, content=content).prompt, prompts.Creating)
