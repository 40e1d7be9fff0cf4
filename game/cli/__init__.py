"""The `wasteworld` command line.

`main.py` is the entry point. It parses the options with `arguments.py`, then imports the subcommand's module
from `commands/` and calls its `run`. The subcommands share `output.py` for printing and `progress.py` for
reporting slow work.
"""
