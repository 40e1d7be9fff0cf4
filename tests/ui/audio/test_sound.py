import io
import re
import subprocess
import sys
import time
import wave
from concurrent.futures import Executor, Future
from dataclasses import replace
from itertools import islice

import numpy as np
import pygame
import pytest
from msgspec.structs import replace as altered

from game.base.folders import ASSETS
from game.bots.policies import move
from game.content.assets import Asset, assets_in
from game.content.library import KINDS
from game.protocol import events as ev
from game.protocol.commands import AutoSpend, Begin, PickCharacter
from game.protocol.prompts import Over
from game.protocol.rolls import Result
from game.protocol.setup import Arena
from game.session.game import Game
from game.ui.audio import synth, traits
from game.ui.audio.bank import OCCASIONS, Bank
from game.ui.audio.cues import SoundCue, moment
from game.ui.audio.event_cues import EventCues
from game.ui.audio.generator import FULL_SCALE, SoundGenerator
from game.ui.audio.mixer import Mixer, decode, open_device
from game.ui.audio.player import AudioPlayer
from game.ui.audio.recipes import RATE
from game.ui.audio.sound_checks import problems
from game.ui.audio.surroundings import changes, surroundings
from game.ui.audio.voices import spatialised
from game.ui.settings import Settings
from tests.ui.driver import launch

ROLL = Result(10, (), 3)
SOME_OR_ALL = pytest.mark.parametrize("stride", [3, pytest.param(1, marks=pytest.mark.soak)])
SOMEONE = ev.Who(1, "Someone")


class AtOnce(Executor):
    def submit(self, job, *arguments):
        done = Future()
        done.set_result(job(*arguments))
        return done


@pytest.fixture(scope="module")
def bank():
    return Bank()


@pytest.fixture
def device():
    assert open_device()
    yield
    pygame.mixer.quit()


@pytest.fixture(scope="module")
def duel(content):
    arena = Arena((next(iter(content.pregen)),), ("wastehound",), "salt_flats", metres=30, contact=True)
    return Game.new("sound", arena=arena, content=content).view()


def attacked(page, weapon, reach="ranged", who=SOMEONE, **fields):
    event = ev.Attacked(
        who, ev.UNSEEN, weapon, page, reach, (), ROLL, (), 0, "", None, 3, 1, (), (), 0, "miss"
    )
    return altered(event, **fields)


def heard(content, *events, field=None):
    return EventCues(content, field).hear((0, 0.2, event) for event in events)


def names(bank, cues):
    return [name for cue in cues if (name := bank.choose(cue.occasion, cue.traits))]


def mod(**files):
    return tuple(
        Asset(f"sounds/{name.replace('_', '.')}", name.replace("_", "."), lambda data=data: data, "mod")
        for name, data in files.items()
    )


def wav(seconds, rate=8000):
    with wave.open(buffer := io.BytesIO(), "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes((9000 * np.sin(np.arange(seconds * rate) * 2 * np.pi * 500 / rate)).astype("<i2"))
    return buffer.getvalue()


def decibels(samples):
    return 20 * np.log10(np.sqrt(np.mean(np.square(samples))))


def strongest(samples):
    return np.abs(np.fft.rfft(samples)).argmax() * RATE / len(samples)


def playing():
    channels = map(pygame.mixer.Channel, range(pygame.mixer.get_num_channels()))
    return [channel.get_sound() for channel in channels if channel.get_busy()]


def test_the_games_own_sounds_have_no_problem_and_none_is_unused(content, bank):
    assert problems(replace(content, assets=tuple(assets_in("sounds")))) == []
    used = {(OCCASIONS[occasion], name) for occasion, rules in bank.rules.items() for name in rules.values()}
    used |= {("sound", part.sound) for music in bank.music.values() for part in music.parts}
    assert {(kind, name) for kind, recipes in bank.recipes.items() for name in recipes} <= used


def test_every_attack_action_and_creature_is_heard(content, bank):
    for kind in KINDS:
        for name, entry in content.entries(kind).items():
            page = f"{kind}.{name}"
            events = [attacked(page, label, attack.reach) for label, attack in traits.attacks_of(entry)]
            for index, action in enumerate(traits.actions_of(entry)):
                thrown = ev.Thrown(ev.UNSEEN, entry.name, page, ROLL, (0, 0), (0, 0), 3)
                events.append(thrown if action.thrown else ev.Used(SOMEONE, action.name, page, action=index))
            for event in events:
                assert names(bank, heard(content, event)), event
            if kind == "creature":
                assert "death" in [
                    cue.occasion
                    for cue in heard(content, ev.Fell(ev.Who(1, "", source=page), "dead"))
                    if names(bank, [cue])
                ]


@pytest.mark.parametrize(
    ("like", "sound"),
    [
        ("assault_rifle", "rifle"), ("autopistol", "pistol"), ("heavy_machine_gun", "machine_gun"),
        ("laser_rifle", "laser"), ("blaster", "blaster"), ("plasma_cannon", "cannon"), ("flamer", "flame"),
        ("crossbow", "bowstring"), ("sword", "blade"), ("forceblade", "force_blade"), ("club", "heavy_swing"),
    ],
)  # fmt: skip
def test_a_new_weapon_sounds_like_its_family(content, bank, like, sound):
    item = content.item[like].model_copy(update={"name": "New"})
    modded = replace(content, item={"new": item})
    assert names(bank, heard(modded, attacked("item.new", "New", item.attack.reach))) == [sound]


def test_a_burst_is_several_shots_however_many_it_is_spread_over(content, bank):
    burst = attacked("item.assault_rifle", "Assault rifle", burst=(5,), hits=5)
    cues = heard(content, burst, burst)
    assert names(bank, cues) == ["rifle"] * 5
    assert len({cue.delay for cue in cues}) == 5


def test_the_unseen_are_not_placed_and_have_no_voice(content, bank, duel):
    shot = attacked("item.assault_rifle", content.item["assault_rifle"].name, who=ev.UNSEEN, damage=5)
    assert [(cue.occasion, cue.side, cue.metres) for cue in heard(content, shot, field=duel.field)] == [
        ("attack", 0, 0)
    ]
    bolt = attacked("item.crossbow", content.item["crossbow"].name, who=ev.UNSEEN)
    spell = ev.Used(ev.UNSEEN, "Levitate", "power.levitation", action=0)
    assert heard(content, bolt, spell, ev.Fell(ev.UNSEEN, "dead")) == []


def test_a_shot_comes_from_its_side_and_fades_with_distance(content, bank, duel):
    x, y = next(token.tile for token in duel.field.tokens if token.id == duel.field.actor)
    rifle = SoundGenerator(bank, decode).effect("rifle")

    def ears(east):
        shot = attacked("item.assault_rifle", "", who=ev.Who(9, "", tile=(x + east, y)))
        return [decibels(ear) for ear in spatialised(rifle, heard(content, shot, field=duel.field)[0]).T]

    assert ears(0)[0] == pytest.approx(ears(0)[1], abs=0.01)
    assert ears(10)[1] > ears(10)[0] + 6
    assert ears(-10) == pytest.approx(ears(10)[::-1], abs=0.01)
    assert ears(10)[1] - 20 < ears(100)[1] < ears(10)[1] - 4


def test_the_drums_wait_until_a_foe_is_found(content, bank, duel):
    def music(**fields):
        return bank.choose(
            "music", surroundings(content, altered(duel, field=altered(duel.field, **fields)), None)
        )

    friends = tuple(token for token in duel.field.tokens if not token.side)
    assert music(tokens=(altered(friends[0], side=1),)) == "fight"
    assert music(tokens=friends, blips=(), hunted=True) == "wastes"
    assert music(tokens=friends, blips=(), brightness=0.2) == "night"


def test_credits_that_change_hands_are_heard(duel):
    richer = altered(duel, party=(altered(duel.party[0], credits=duel.party[0].credits + 5),))
    assert list(changes(duel, richer)) == ["credits"]
    assert list(changes(duel, duel)) == []


def test_each_effect_is_at_its_level_without_offset_or_clicks(bank):
    studio = SoundGenerator(bank, decode)
    for name, sound in bank.sounds.items():
        samples = studio.effect(name)
        assert np.abs(samples).max() == pytest.approx(synth.loudness(sound.level), rel=0.001), name
        assert -42 < decibels(samples) < -12, name
        assert abs(samples.mean()) < 0.003, name
        assert samples[0] == samples[-1] == 0, name


@SOME_OR_ALL
def test_ambience_is_quiet_and_loops_without_a_seam(bank, stride):
    studio = SoundGenerator(bank, decode)
    for name in list(bank.ambiences)[::stride]:
        left = np.concatenate(list(islice(studio.ambience(name), 7)))[:, 0] / FULL_SCALE
        assert -42 < decibels(left) < -28, name
        jumps = np.abs(np.diff(left))
        assert jumps[2 * RATE - 1 :: 2 * RATE].max() <= np.quantile(jumps, 0.999), name


@SOME_OR_ALL
def test_music_is_in_its_band(bank, stride):
    studio = SoundGenerator(bank, decode)
    for name in list(bank.music)[::stride]:
        assert -40 < decibels(np.concatenate(list(islice(studio.music(name), 3))) / FULL_SCALE) < -24, name


def test_notes_have_their_pitch_and_their_time():
    score = b"""
    sound.pip.layers = [{ wave = "sine", length = 0.4 }]
    music.tune = { tempo = 120, room = 0, rest = 2, parts = [{ sound = "pip", notes = "1 5 . 1'" }] }
    """
    left = np.concatenate(list(islice(SoundGenerator(Bank(mod(a_toml=score)), decode).music("tune"), 3)))[
        :, 0
    ]
    beats = left.reshape(-1, RATE // 2)
    pitches = [strongest(beat) if beat.any() else 0 for beat in beats]
    assert pitches == pytest.approx([220, 330, 0, 440, 0, 0, 0, 0, 220, 330, 0, 440], abs=3)


def test_the_readmes_example_changes_a_gun(content):
    example = re.search(r"```toml\n(.*?)```", (ASSETS / "sounds/README.md").read_text(), re.S)[1]
    assets = mod(a_toml=example.encode())
    assert problems(replace(content, assets=assets)) == []
    shot = attacked("item.blaster_pistol", content.item["blaster_pistol"].name)
    assert names(Bank(assets), heard(content, shot)) == ["zap"]


def test_a_mods_file_replaces_a_sound_and_a_tune(content, device):
    assets = mod(a_toml=b'sound.rifle.file = "a.wav"\nmusic.title.file = "a.wav"', a_wav=wav(0.5))
    assert problems(replace(content, assets=assets)) == []
    studio = SoundGenerator(Bank(assets), decode)
    assert strongest(studio.effect("rifle")) == pytest.approx(500, abs=3)
    assert strongest(next(studio.music("title"))[:, 0]) == pytest.approx(500, abs=3)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"ID3 a song", "neither WAV nor Ogg"),
        (wav(1)[:30], "damaged or cut short"),
        (b"OggS", "damaged or cut short"),
        (wav(0), "holds no sound"),
        (wav(13), "lasts 13 seconds"),
        (bytes(9 << 20), "larger than 8 MiB"),
    ],
    ids=range(6),
)
def test_a_bad_file_is_reported_and_silent(content, device, data, words):
    assets = mod(a_toml=b'\n[sound.rifle]\nfile = "a.wav"', a_wav=data)
    [problem] = problems(replace(content, assets=assets))
    assert (problem.file, problem.line) == ("a.toml", 2)
    assert words in problem.message
    assert SoundGenerator(Bank(assets), decode).effect("rifle") is None


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[sound.rifle]\nlayers = [{ lenght = 1 }]", "Did you mean 'length'?"),
        *(
            pytest.param(*case, marks=pytest.mark.soak)
            for case in [
                (
                    "[sound.rifle]\nlayers = [{ length = 99 }]",
                    "sound.rifle.layers.length: expected `float` <= 12",
                ),
                ("[sound.rifle]\nlayers = [{ length = nan }]", "sound.rifle.layers.length"),
                ("[sound.rifle]", "needs exactly one of layers, file, like"),
                ('sound.a.like = "a"', "is itself like another"),
                ('sound.a.file = "../../a.wav"', "there is no file"),
                ("sound = 3", "should be a table"),
                ("[sounds.a]", "Did you mean 'sound'?"),
            ]
        ),
        ('when.attack."item.shotgnu" = "rifle"', "Did you mean 'item.shotgun'?"),
        ('when.attack.item.shotgun = "rifle"', "quotes on both sides"),
        ('when.cry.any = "grunty"', "Did you mean 'grunt'?"),
        ('music.a.parts = [{ sound = "bell", notes = "C4" }]', "'C4' is not a note"),
        ("[sound", "not valid TOML"),
    ],
)
def test_a_wrong_recipe_is_explained_and_left_out(content, bank, text, words):
    assets = mod(a_toml=text.encode())
    [problem] = problems(replace(content, assets=assets))
    assert words in problem.message
    assert Bank(assets).sounds["rifle"] == bank.sounds["rifle"]


def test_many_voices_at_full_volume_cannot_clip(bank, device):
    mixer = Mixer(bank, AtOnce(), AtOnce())
    mixer.play(SoundCue("attack", words, side=0.8) for words in bank.rules["attack"])
    mixer.update(0, Settings(master_volume=100))
    loud = [np.abs(np.asarray(sound)).max() * sound.get_volume() for sound in playing()]
    assert len(loud) > 10
    assert FULL_SCALE / 2 < sum(loud) < FULL_SCALE


def test_each_volume_takes_effect_at_once(bank, device):
    mixer, settings = Mixer(bank, AtOnce(), AtOnce()), Settings(master_volume=100)
    mixer.set_surroundings({"title"})
    for _ in range(3):
        mixer.update(1, settings)
    mixer.play([moment("defeated")])

    def volumes(**chosen):
        mixer.update(0, altered(settings, **chosen))
        return pytest.approx([sound.get_volume() for sound in playing()], abs=0.01)

    assert volumes() == [0.7, 0.6, 1]
    assert volumes(ambience_volume=10, music_volume=20, effects_volume=30) == [0.1, 0.2, 0.3]
    assert volumes(master_volume=50) == [0.35, 0.3, 0.5]
    assert volumes(master_volume=0) == [0, 0, 0]


def test_music_fades_across(bank, device):
    mixer, settings = Mixer(bank, AtOnce(), AtOnce()), Settings(master_volume=100, ambience_volume=0)
    levels = []
    for words in ("title", "fight"):
        mixer.set_surroundings({words})
        for _ in range(3):
            mixer.update(1, settings)
            levels.append(sorted(round(sound.get_volume(), 1) for sound in playing()))
    assert levels == [[0], [0.3], [0.6], [0, 0.3], [0.3], [0.6]]


def until(ui, ready):
    for _ in range(3000):
        ui.window.step()
        if ready():
            return True
        time.sleep(0.005)
    return False


def test_a_fight_is_heard_through_the_window(content):
    app, ui = launch(content, "sound")
    app.window.settings.music_volume = app.window.settings.ambience_volume = 0
    with AudioPlayer(app) as director:
        assert until(ui, lambda: director.mixer)
        app.new_arena(Arena(("skavenger_gunner",), ("wastehound",), metres=20, contact=True))
        assert not playing()
        while not isinstance(app.game.prompt, Over):
            events = move(app.game, "careful", None)
            for observer in app.observers:
                observer(events)
        assert until(ui, playing)
    assert not pygame.mixer.get_init()


@pytest.mark.parametrize("start", ["new_campaign", "new_road"])
def test_sound_follows_a_run_from_the_roster_and_back_to_the_title(content, start):
    app, ui = launch(content, "sound")
    with AudioPlayer(app) as director:
        assert until(ui, lambda: director.mixer)
        getattr(app, start)()
        tunes = []
        for command in (PickCharacter(None), AutoSpend(), Begin()):
            director.update(0)
            tunes.append(director.mixer._music.wanted)
            app.submit(command)
        director.update(0)
        assert tunes == ["title"] * 3
        assert director.mixer._music.wanted not in ("", "title")
        app.to_title()
        director.update(0)
        assert director.mixer._music.wanted == "title"


def test_with_no_device_the_game_runs_silent(content, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    app, ui = launch(content, "sound")
    with AudioPlayer(app) as director:
        assert until(ui, lambda: director._no_device)
        app.window.cue("press")
        app.quick_campaign()
        ui.window.step()
    assert app.playing
    assert not pygame.mixer.get_init()


def test_checking_needs_no_pygame():
    code = "import sys, game.ui.audio.sound_checks; sys.exit('pygame' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_the_device_is_closed_while_the_volume_is_off(content):
    app, ui = launch(content, "sound")
    with AudioPlayer(app) as director:
        assert until(ui, lambda: director.mixer)
        app.window.settings.master_volume = 0
        ui.window.step()
        assert not pygame.mixer.get_init()
        app.window.settings.master_volume = 50
        assert until(ui, pygame.mixer.get_init)
