"""One module for each subcommand.

`cli/main.py` imports a module by its subcommand's name (`new-mod` is `new_mod`, and no subcommand is `play`),
so the names must match. Each has a `run(args)` that returns an exit status, or None for success. The options
are declared in `cli/arguments.py`.
"""
