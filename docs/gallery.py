"""Makes the README's pictures from the real game: `python docs/gallery.py`. Needs the `gallery` extra."""

import os
from collections.abc import Callable, Iterable, Iterator
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import pygame
from msgspec.structs import replace
from PIL import Image

from game import Arena, CampaignView, Game, commands, prompts
from game.bots.policies import move
from game.ui import navigation
from game.ui.context import AppContext
from game.ui.main import make_app
from game.ui.screens.campaign.chart import painter_future
from game.ui.window import Window
from game.view.campaign.records import LevelView

FOLDER = Path(__file__).parent / "gallery"
SIZE, SMALL, FILM = (1600, 900), (800, 450), (960, 540)
FRAME_MS = 80
HERO, SEED = "magda_stern", "5"
FIGHT = Arena((HERO, "khia"), ("skavenger_raider", "wastehound", "wastehound"), "ruins", metres=34)
AMBUSH = Arena(("dv_108", "lara"), ("skavenger_raider",) * 4, "ruins", "dim", metres=22)
DEPOT = Arena((HERO, "dv_108", "lara"), ("skavenger_raider",) * 8, "ruins", "night", metres=28, contact=False)
LEAST_FIRE, BLAST_FRAMES = 8, 24  # tiles that each shot must light, and fiftieths of a second after the last
HUNTER, MOST_COMMANDS, SEEDS_TRIED = "lara", 500, 10
SNEAKING_SEED, CITY_SEED, DOSSIER_SEED = 10, 1311, 1312
ELBOW_ROOM = 6  # metres; a watcher who is any nearer hides the hero
NEAR_X, NEAR_Y = 10, 6  # the tiles either side of the hero that are well inside the picture
FIRST_BLAZE = 64  # the search starts at a seed that is known to frame well


def picture(app: AppContext, size: tuple[int, int]) -> Image.Image:
    whole = Image.frombytes("RGB", SIZE, pygame.image.tobytes(app.window.surface, "RGB"))
    return whole.resize(size, Image.Resampling.LANCZOS)


def settle(app: AppContext) -> None:
    for _ in range(90):
        app.window.step(0.1)


def shoot(app: AppContext, name: str, size: tuple[int, int] = SMALL) -> None:
    settle(app)
    picture(app, size).save(FOLDER / f"{name}.webp", quality=90)


def fire(app: AppContext) -> None:
    for kind in (pygame.KEYDOWN, pygame.KEYUP):
        pygame.event.post(pygame.Event(kind, key=pygame.K_f, scancode=pygame.KSCAN_F, mod=0, unicode="f"))


def stage(app: AppContext, arena: Arena) -> None:
    """On the first seed that lays the fight across the picture, with nobody down yet."""
    for seed in count():
        game = Game.new(seed, arena=replace(arena, contact=False), content=app.content)
        field = game.view().field
        assert field
        xs, ys = zip(*(token.tile for token in field.tokens), strict=True)
        whole = sum(token.state == "active" for token in field.tokens) == len(arena.party + arena.foes)
        if whole and max(xs) - min(xs) > 2 * (max(ys) - min(ys)):
            app.start(game)
            settle(app)
            return


def fiery_shot(game: Game) -> commands.Command | None:
    """The shot at an object that would light the widest fire, and catch no friend."""
    field = game.view().field
    assert field
    widest, best = 0, None
    for offer in game.look.offers(next((token.id for token in field.tokens if token.side), None)):
        if isinstance(offer.command, commands.AttackTile) and not (offer.reason or offer.aim):
            preview = game.preview(offer.command)
            lit = sum(len(layer.xs) for layer in preview.covers if layer.art == "fire")
            if lit > widest and all(token.side for token in field.tokens if token.tile in preview.blast):
                widest, best = lit, offer.command
    return best


def blaze(app: AppContext, seeds: Iterable[int]) -> None:
    """Stops in the middle of a blast, on the first seed where it comes on top of a fire that is burning."""
    for seed in seeds:
        game, shots = Game.new(seed, arena=DEPOT, content=app.content), []
        while isinstance(game.prompt, prompts.Acting) and (shot := fiery_shot(game)):
            alight = burning(game)
            shots.append(shot)
            game.submit(shot)
            if alight >= LEAST_FIRE and burning(game) >= alight + LEAST_FIRE and framed(game):
                game = Game.new(seed, arena=DEPOT, content=app.content)
                for earlier in shots[:-1]:
                    game.submit(earlier)
                app.start(game)
                settle(app)
                app.submit(shot)
                for _ in range(BLAST_FRAMES):
                    app.window.step(0.02)
                return
    raise SystemExit("No seed had two fires in a row. Try another arena.")


def burning(game: Game) -> int:
    field = game.view().field
    return sum(len(layer.xs) for layer in field.layers if layer.art == "fire") if field else 0


def framed(game: Game) -> bool:
    """Whether the fight goes on, in a space that fits the picture at a close zoom."""
    field = game.view().field
    assert field
    xs, ys = zip(*(token.tile for token in field.tokens), strict=True)
    return not field.outcome and max(xs) - min(xs) <= 26 and max(ys) - min(ys) <= 12


def film(app: AppContext) -> Iterator[Image.Image]:
    for _ in range(4):
        if not isinstance(app.game.prompt, prompts.Acting):
            return
        fire(app)
        for _ in range(20):
            app.window.step(FRAME_MS / 1000)
            yield picture(app, FILM)


def in_the_sun(view: CampaignView) -> bool:
    return not view.level and view.brightness == 1


def campaign(app: AppContext) -> None:
    """A bot plays, and the first moment of each kind is kept."""
    game = Game.new(SEED, campaign=True, content=app.content)
    game.submit(commands.PickCharacter(HERO))
    app.start(game)
    moments: dict[str, Callable[[], object]] = {
        "scene": lambda: isinstance(game.prompt, prompts.Choice) and len(game.prompt.options) > 2,
        "overworld": lambda: game.day > 12 and game.view().camp and in_the_sun(app.campaign),
    }
    while moments and move(game, "careful", HERO) is not None:
        for name in [name for name, come in moments.items() if come()][:1]:
            del moments[name]
            app.follow(afresh=True)
            painter_future(app).result()  # until its thread is done, a blur stands in for the chart
            shoot(app, name)
    if moments:
        raise SystemExit(f"The bot's campaign had no moment for: {', '.join(moments)}. Try another seed.")


def walking_in(game: Game, kind: str) -> LevelView | None:
    """The level, if the hero is walking about this kind of place with no fight on."""
    view = game.campaign() if isinstance(game.prompt, prompts.Acting) else None
    if view and view.here and view.here.kind == kind and view.level and view.level.exploring:
        return view.level
    return None


def sneaking_score(game: Game) -> int:
    """Favours several watchers whose cones lie near the hero, in a site that is well explored."""
    level, field = walking_in(game, "site"), game.view().field
    if not (level and field):
        return 0
    x, y = next(token.tile for token in field.tokens if not token.side)
    if any(token.side and token.metres < ELBOW_ROOM for token in field.tokens):
        return 0
    near = [
        sum(abs(tile[0] - x) <= NEAR_X and abs(tile[1] - y) <= NEAR_Y for tile in cone.tiles)
        for cone in game.look.watch().cones
    ]
    return sum(near) * sum(tiles > 8 for tiles in near) * int(level.seen.astype(bool).sum() ** 0.5)


def city_score(game: Game) -> int:
    """Favours a crowd in the square in the middle of a city, where its landmark stands."""
    level, field = walking_in(game, "city"), game.view().field
    if not (level and field):
        return 0
    hero = next(token.tile for token in field.tokens if not token.side)
    off_centre = max(abs(at - size // 2) for at, size in zip(hero, level.seen.shape, strict=True))
    return len(field.tokens) if off_centre <= NEAR_Y else 0


def dossier_score(game: Game) -> int:
    """Favours a file that shows the round and the rivals, and still has blanks to fill."""
    if not isinstance(game.prompt, prompts.Camping):
        return 0
    files = [
        file for file in game.dossiers() if file.stays and sum(not fact.known for fact in file.facts) > 1
    ]
    return max((sum(fact.known for fact in file.facts) + len(file.rivals) for file in files), default=0)


def best_moment(app: AppContext, policy: str, first_seed: int, score: Callable[[Game], int]) -> None:
    """Opens the window at the moment that scores highest, in the first bot's campaign where any scores."""
    with TemporaryDirectory() as folder:
        path, best = Path(folder) / "moment.wwsave", 0
        for seed in range(first_seed, first_seed + SEEDS_TRIED):
            game = Game.new(seed, campaign=True, content=app.content)
            while len(game.journal) < MOST_COMMANDS and not isinstance(game.prompt, prompts.Over):
                move(game, policy, HUNTER)
                if (points := score(game)) > best:
                    best = points
                    game.save(path)
            if best:
                app.start(Game.load(path, content=app.content))
                return
    raise SystemExit(f"No campaign of the {policy} bot had a moment for {score.__name__}. Try other seeds.")


def places(app: AppContext) -> None:
    best_moment(app, "quiet", SNEAKING_SEED, sneaking_score)
    shoot(app, "sneaking", SIZE)
    best_moment(app, "careful", CITY_SEED, city_score)
    shoot(app, "city", SIZE)
    best_moment(app, "thorough", DOSSIER_SEED, dossier_score)
    painter_future(app).result()
    app.open(navigation.DossierRoute())
    shoot(app, "dossier", SIZE)


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    app = make_app(Window(size=SIZE))
    app.to_title()
    shoot(app, "title")
    stage(app, FIGHT)
    fire(app)
    shoot(app, "fight", SIZE)
    blaze(app, range(FIRST_BLAZE, 1000))
    picture(app, SIZE).save(FOLDER / "blaze.webp", quality=90)
    stage(app, AMBUSH)
    first, *rest = film(app)
    first.save(FOLDER / "dusk.webp", save_all=True, append_images=rest, duration=FRAME_MS, loop=0, quality=70)
    campaign(app)
    places(app)


if __name__ == "__main__":
    with TemporaryDirectory() as home:
        os.environ.update(WASTEWORLD_HOME=home, SDL_VIDEODRIVER="dummy")
        main()
