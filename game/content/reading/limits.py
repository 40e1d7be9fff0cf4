"""Size limits for mods. Each is far above real use; the base game is 1 MB of text in all."""

MEGABYTE = 2**20

FILE_BYTES = 16 * MEGABYTE
TEXT_BYTES = 32 * MEGABYTE  # all of one mod's TOML
MOD_BYTES = 256 * MEGABYTE  # packed or unpacked
FILES = 10_000
ENTRIES = 20_000  # in one mod
VALUES = 500_000  # in one mod's content, or in one file of assets
NESTING = 32  # of folders, of tables and lists, and of copies
NUMBER = 10**9
COPIED_VALUES = 2_000_000  # by every copy_from together
CREATURES = 100  # in one group
ITEMS = 1000  # given by one verb
SUMMED_DAMAGE = 5000  # of one throw with many dice in several verbs
ID_LENGTH = 80
