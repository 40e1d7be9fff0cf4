"""Content: its schemas, and how mods are read, merged and checked."""
