"""The screens around a game: the title, saves, set-up, the pause menu and the obituary."""
