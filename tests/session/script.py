"""A scripted player: seeded choices among the legal commands, leaning towards getting on with it."""

from game import Game, commands, prompts
from game.base.streams import Stream

EAGER = (commands.Attack, commands.Order, commands.Travel, commands.Begin, commands.Use)


def choose(game, picks):
    legal = game.legal()
    eager = [command for command in legal if isinstance(command, EAGER)]
    return picks.pick(eager if eager and picks.chance(50) else legal)


def play(game, seed, count, between=lambda game: game):
    """Gives up to `count` commands. `between` gets the game at each prompt, and returns the one to go on."""
    picks = Stream(str(seed), "script")
    for _ in range(count):
        if isinstance(game.prompt, prompts.Over):
            break
        game = between(game)
        game.submit(choose(game, picks))
    return game


def on_the_road(content, seed=1, character="magda_stern", name=None, options=()):
    game = Game.new(seed, content=content, options=options)
    game.submit(commands.PickCharacter(character))
    if name:
        game.submit(commands.Describe(name))
    game.submit(commands.Begin())
    return game


def write_mod(folder, text, mod_id="long_guns"):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "mod.toml").write_text(f'id = "{mod_id}"\nname = "A mod"\n')
    (folder / "guns.toml").write_bytes(text if isinstance(text, bytes) else text.encode())
    return str(folder)


SURVEY_RIFLE = '[item.survey_rifle]\ncopy_from = "assault_rifle"\ncost = 900\n'
