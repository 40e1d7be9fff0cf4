"""The entry point: runs one subcommand, and turns whatever goes wrong into a message and an exit status."""

import atexit
import errno
import gc
import io
import os
import sys
from collections.abc import Sequence
from contextlib import nullcontext
from importlib import import_module

from game.base.errors import GameError, Refusal, UnknownId
from game.base.memory import gc_paused
from game.cli.arguments import parse
from game.cli.output import plain_streams, showing_progress
from game.content.problems import printable

# Exit statuses.
DONE, BAD, USAGE, INTERRUPTED = 0, 1, 2, 130


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    # pygame prints a banner on standard output, which would spoil a JSON document.
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    # numpy's threads only slow the game's small grids, and starve parallel runs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # pydantic would search every installed package for plugins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    # Skip Python's garbage collection at exit, which takes a fifth of a second.
    atexit.register(gc.freeze)
    try:
        with plain_streams():
            status = _run(sys.argv[1:] if argv is None else argv)
        if sys.stdout:
            sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except (Refusal, UnknownId) as error:
        return _fail(str(error), USAGE)
    except GameError as error:
        return _fail(str(error), BAD)
    except OSError as error:
        if error.filename is None:
            _discard_output()
            if _is_closed_pipe(error):
                return DONE
        return _fail(f"{error.filename or 'wasteworld'}: {error.strerror or error}.", BAD)
    except Exception as error:
        return _fail(_report(error), BAD)
    return status


def _run(argv: Sequence[str]) -> int:
    try:
        args = parse(argv)
    except SystemExit as done:
        return int(done.code or DONE)
    # Import only the chosen subcommand's module, so that it does not wait for the others' imports.
    module = (args.command or "play").replace("-", "_")
    with gc_paused():
        subcommand = import_module(f"game.cli.commands.{module}")
    opens_window = module == "play" or (module == "replay" and not args.verify)
    with nullcontext() if opens_window else showing_progress():
        return int(subcommand.run(args) or DONE)


def _fail(message: str, status: int) -> int:
    print(printable(message), file=sys.stderr)
    return status


def _is_closed_pipe(error: OSError) -> bool:
    """Whether the program reading our output has exited. Windows reports that as an invalid argument."""
    return isinstance(error, BrokenPipeError) or (sys.platform == "win32" and error.errno == errno.EINVAL)


def _discard_output() -> None:
    """Points standard output at the null device, so that Python's flush at exit cannot fail again."""
    if sys.__stdout__ and sys.stdout is sys.__stdout__:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.__stdout__.fileno())


def _report(error: Exception) -> str:
    """Reports an unexpected exception, which is a bug in the game, and returns the message to print."""
    from game.session.error_reports import write_report

    return write_report(error)
