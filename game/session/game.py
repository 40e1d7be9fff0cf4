"""`Game`, the one entry point to a running game.

Every change goes through `Game.submit`, which runs a command, adds it to the journal and autosaves. If the
command raises, the world is restored from the encoded copy made after the previous one. Queries go to `Look`
(`view/look.py`), and the rules are run by `flow/runner.py`.
"""

import secrets
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from os import PathLike
from pathlib import Path

from msgspec import Raw

from game.base.errors import GameError, Refusal
from game.bots import policies
from game.content.library import Content
from game.content.loading import load_content
from game.flow import questions, runner
from game.flow.new_game import open_context
from game.flow.resume import resume, with_choice_id
from game.protocol.commands import Command
from game.protocol.events import Event
from game.protocol.prompts import Creating, Over, Prompt
from game.protocol.setup import Arena, Setup
from game.rules.context import GameContext
from game.saves import mod_places, requirements, snapshot, tail
from game.saves.archive import Parts, SaveError, read_header, reporting_damage
from game.saves.codec import Encoded, WorldCodec, decode_world, state_hash
from game.saves.journal import JournalEntry, as_journalled
from game.saves.recording import Recording
from game.saves.slot import Slot, tail_of
from game.saves.snapshot import Snapshot
from game.session import progress, recovering
from game.session.autosave import Autosave
from game.session.progress import versions_of
from game.view.campaign.dossier_records import DossierView
from game.view.campaign.records import CampaignView
from game.view.look import Look
from game.view.records import Preview, View

LOG_LENGTH = 400

Worker = Callable[[Callable[[], None], AbstractContextManager[None]], object]
"""Runs a command's work to its end. See `Game.submit_through`."""


def seed_string(seed: int | str | None) -> str:
    """Converts a seed to the string that is stored. 7 and "7" are the same seed; None picks a random one."""
    return str(secrets.randbelow(10**9) if seed is None else seed).encode("utf-8", "replace").decode()


class Game:
    """Made by `Game.new` or `Game.load`.

    Public: `new`, `load`, `prompt`, `view`, `campaign`, `dossiers`, `legal`, `preview`, `suggest`, `submit`,
    `save`, `seed`, `day`, `state_hash` and `notices`. The rest serves the window and the command line, and
    may change.
    """

    def __init__(
        self, ctx: GameContext, journal: Iterable[JournalEntry] = (), log: Iterable[Event] = ()
    ) -> None:
        self._ctx = ctx
        self._view: View | None = None
        self._campaign: CampaignView | None = None
        self._dossiers: tuple[DossierView, ...] | None = None
        self._journal = list(journal)
        self._unread: list[Raw] = []  # old journal entries that cannot be decoded; see Snapshot.unread
        self._codec = WorldCodec()
        self._settled: Encoded | None = None  # the encoded world after the last command, for rollback
        self._began_with = versions_of(ctx.content)
        self._autosave: Autosave | None = None
        self._slot: Slot | None = None  # kept from the last `save`, which spares verifying that file again
        self._files: set[Path] = set()  # the files that this run was loaded from or saved to
        self._failed_command: Command | None = None  # the last command, if it hit a bug
        self.by_bot = False  # written to saves: a bot may continue only a bot's game
        self.look = Look(ctx)
        self.log: deque[Event] = deque((*log, *ctx.events), LOG_LENGTH)
        # Messages for the player, such as a failed autosave. The code that shows them clears the list.
        self.notices: list[str] = []
        ctx.events = []

    @classmethod
    def new(
        cls,
        seed: int | str | None = None,
        *,
        options: Sequence[str] = (),
        arena: Arena | None = None,
        campaign: bool = False,
        checkpoints: bool = False,
        mods: Sequence[str] = (),
        content: Content | None = None,
    ) -> "Game":
        """Starts the Long Road, a campaign or one arena fight. Pass `content` to save loading it again."""
        if isinstance(options, str) or isinstance(mods, str):
            raise GameError("`options` and `mods` are lists of names, even of one.")
        if content and mods:
            raise GameError("`content` has its mods already: give them to load_content.")
        if arena and campaign:
            raise GameError("A game is an arena fight or a campaign, not both.")
        setup = Setup(seed_string(seed), tuple(options), arena, campaign, checkpoints)
        return cls.set_up(setup, content or load_content(mods))

    @classmethod
    def set_up(cls, setup: Setup, content: Content) -> "Game":
        return cls(open_context(setup, content))

    @classmethod
    def load(cls, path: str | PathLike[str], *, content: Content | None = None) -> "Game":
        """Loads a save with the mods that it names, as of its last finished command. Writes nothing."""
        path = Path(path)
        with reporting_damage(path.name):
            content = requirements.content_of(read_header(path).mods, path.name, content)
        saved, recovery = snapshot.recover(path, tail_of(path), content)
        changes = saved.header.versions.changes(versions_of(content))
        try:
            game = cls._from_snapshot(saved, content, path.name)
        except SaveError as error:
            hint = f" It was saved with {changes}: go back to that version to open it." if changes else ""
            raise SaveError(f"{error}{hint}") from None
        game._files.add(path.resolve())
        replayed = recovering.replay_commands(recovery.bare, game._replay_command)
        exact = replayed > 0 and game._journal[-1].state_hash == recovery.bare[replayed - 1].state_hash
        game.notices += recovering.notices(path, recovery, replayed, exact)
        return game

    @classmethod
    def _from_snapshot(cls, saved: Snapshot, content: Content, name: str) -> "Game":
        """Builds a game from a decoded save, adapting it to the current content. Raises SaveError."""
        with reporting_damage(name):
            requirements.follow_renames(saved.world, content)
            requirements.check_ids(saved.world, content, name)
            notices = resume(ctx := GameContext(saved.world, content))
            game = cls(ctx, saved.journal, saved.log)
            game._began_with, game._unread = saved.header.first_versions, saved.unread
            game.notices = notices
            # This builds every view, so a world that cannot be shown is refused here too.
            if not game.legal() and not isinstance(game.prompt, Over):
                raise SaveError(f"{name} cannot be played on: it waits for a command, and none is allowed.")
        return game

    @property
    def content(self) -> Content:
        return self._ctx.content

    @property
    def prompt(self) -> Prompt:
        """What the game is waiting for."""
        assert self._ctx.prompt is not None
        return self._ctx.prompt

    @property
    def seed(self) -> str:
        return self._ctx.world.setup.seed

    @property
    def day(self) -> int:
        return self._ctx.world.day

    @property
    def state_hash(self) -> str:
        """Equal for two games in the same state, on any machine."""
        return state_hash(self._codec.encode(self._ctx.world))

    @property
    def journal(self) -> Sequence[JournalEntry]:
        """The commands accepted so far, each with the hash of the state that it led to.

        In a run from an older version, it starts after the last command that this version does not know.
        """
        return self._journal

    @property
    def commands_given(self) -> int:
        return len(self._unread) + len(self._journal)

    def view(self) -> View:
        """What the player knows."""
        self._view = self._view or self.look.view()
        return self._view

    def campaign(self) -> CampaignView | None:
        """The world map, the quests and the open shop counter. None until a campaign has begun."""
        self._campaign = self._campaign or self.look.campaign()
        return self._campaign

    def dossiers(self) -> tuple[DossierView, ...]:
        """What is known of each bounty in hand. `look.errands` has the legwork that one offers."""
        self._dossiers = self._dossiers or self.look.dossiers()
        return self._dossiers

    def legal(self) -> list[Command]:
        """Commands that would be accepted now.

        The list is not exhaustive: moves are listed only as single steps, and aimed commands only at foes.
        """
        return self.look.legal()

    def preview(self, command: Command) -> Preview:
        """What a command would do, or the reason that it would be refused. Changes nothing."""
        try:
            command = as_journalled(command)
            if not (shown := self.look.preview(command)).reason:
                return shown
            # The view can preview only fight and camp commands, so its refusal may not be the game's.
            self._check(command)
        except Refusal as refusal:
            return Preview("", str(refusal))
        return Preview("")

    def suggest(self, policy: str = "careful") -> Command:
        """The command that the named bot policy would give now. `submit` accepts it. Changes nothing."""
        for command in policies.candidates(self, policy):
            try:
                self._check(as_journalled(command))
            except Refusal:
                continue
            return command
        # The bot has no untried command left for this state, so fall back on any legal one.
        if legal := self.legal():
            return legal[0]
        raise Refusal("This game is over.")

    def _check(self, command: Command) -> None:
        """Raises the Refusal that `submit` would, and changes nothing."""
        if isinstance(self.prompt, Creating | Over):
            # These prompts have no separate check, so the command is tried on a copy of the game.
            trial = GameContext(decode_world(*self._codec.encode(self._ctx.world)), self.content)
            runner.answer(trial, command)
        else:
            runner.prepare(self._ctx, command)

    def submit(self, command: Command) -> list[Event]:
        """Runs a command until the player must decide again, and returns the events.

        If it raises, whether a Refusal or anything else, the game is unchanged.
        """
        return self.submit_through(lambda work, _meanwhile: work(), command)

    def submit_through(self, worker: Worker, command: Command) -> list[Event]:
        """Does what `submit` does, but leaves the slow part to `worker(work, meanwhile)`.

        The worker may call `work` on another thread, and must pass on its error. While it waits, it may query
        the game inside `with meanwhile`, and is answered as before the command.
        """
        ctx, stretch = self._ctx, progress.stretch(self._ctx)
        command = as_journalled(command)
        before, answered = self._settled or self._codec.encode(ctx.world), False

        def work() -> None:
            nonlocal answered
            runner.answer(ctx, command)
            answered = True
            runner.run(ctx)

        try:
            worker(work, self._answering_from(before))
        except BaseException as error:
            # A bug or Ctrl-C in mid-command must not leave half of it done, to be saved later.
            if answered or not isinstance(error, Refusal):
                self._failed_command = command
                self._restore(before)
            raise
        self._view = self._campaign = self._dossiers = None
        events, ctx.events = ctx.events, []
        self.log += events
        self._failed_command, self._settled = None, self._codec.encode(ctx.world)
        self._journal.append(JournalEntry(self.commands_given, command, state_hash(self._settled)))
        if self._autosave:
            line = tail.line_for(self._journal[-1], events, before, self._settled)
            self._autosave.record(line, at_a_break=progress.stretch(ctx) != stretch)
        return events

    def save(self, path: str | PathLike[str]) -> None:
        """Writes a snapshot, and keeps the file's previous contents as a backup. Raises SaveError."""
        if self._autosave and self._autosave.slot.path.resolve() == Path(path).resolve():
            self._autosave.write_or_raise()
            return
        if not (self._slot and self._slot.path == Path(path)):
            self._slot = Slot(Path(path))
        try:
            # A final save replaces the backup too. That is wrong if the file held another run's save.
            self._slot.write(self._parts(), final=self._ended() and Path(path).resolve() in self._files)
            self._files.add(Path(path).resolve())
        finally:
            self._slot.release()

    def autosave(self, slot: Slot) -> None:
        """Saves now and after every command. A write that fails adds to `notices`, and play goes on."""
        self.close()
        self._autosave = Autosave(slot, self._parts, self._ended, lambda notice: self.notices.append(notice))
        self._autosave.write()

    @property
    def save_path(self) -> Path | None:
        """Where it is being autosaved."""
        return self._autosave.slot.path if self._autosave else None

    def close(self) -> None:
        """Ends autosaving with a last snapshot, and frees the save for another copy of the game."""
        if self._autosave:
            self._autosave.close()
            self._autosave = None

    def recording(self, with_fault: bool = False) -> Recording:
        """The setup and commands needed to replay this game.

        With `with_fault`, a last command that hit a bug is included.
        """
        unfinished = (
            [JournalEntry(self.commands_given, self._failed_command, "")]
            if with_fault and self._failed_command
            else []
        )
        mods = mod_places.without_paths(self.content.mods)
        return Recording(self._began_with, mods, self._ctx.world.setup, self._journal + unfinished)

    def _context_of(self, world: Encoded) -> GameContext:
        """Decodes a copy of a world that waits at a prompt."""
        ctx = GameContext(decode_world(*world), self.content)
        ctx.prompt = questions.current(ctx)
        return ctx

    def _restore(self, world: Encoded) -> None:
        self._ctx, self._settled = self._context_of(world), None
        self.look = Look(self._ctx)
        self._view = self._campaign = self._dossiers = None

    @contextmanager
    def _answering_from(self, world: Encoded) -> Iterator[None]:
        """Answers every query from a copy of this world, while another thread changes the real one."""
        real, self._ctx = self._ctx, self._context_of(world)
        self.look.turn_to(self._ctx)
        try:
            yield
        finally:
            self._ctx = real
            self.look.turn_to(real)

    def _ended(self) -> bool:
        return progress.hero_is_dead(self._ctx) or isinstance(self.prompt, Over)

    def _parts(self) -> Parts:
        """Encodes the whole game as the parts of a save file."""
        world, header = self._ctx.world, progress.header(self._ctx, self._began_with, self.by_bot)
        # The next line of the tail is a diff, and must start from exactly this snapshot's world.
        self._settled = None
        try:
            return Snapshot(header, world, self._journal, list(self.log), self._unread).parts(self._codec)
        except (TypeError, ValueError) as error:
            raise SaveError(f"The game could not be saved: {error}.") from None

    def _replay_command(self, command: Command, recorded_hash: str) -> bool:
        """Runs a command from a format 1 tail again, and returns whether it was kept.

        It is undone if it kills the hero and the state differs from the recorded one, since the hero may have
        lived under the old rules.
        """
        before, log = self._codec.encode(self._ctx.world), self.log.copy()
        was_dead = progress.hero_is_dead(self._ctx)
        try:
            self.submit(with_choice_id(self._ctx, command))
        except Exception:
            self._failed_command = None
            return False
        died = progress.hero_is_dead(self._ctx) and not was_dead
        if died and self._journal[-1].state_hash != recorded_hash:
            self._restore(before)
            self._journal.pop()
            self.log = log
            return False
        return True
