"""The save file: its codec, its journal and safe writing."""
