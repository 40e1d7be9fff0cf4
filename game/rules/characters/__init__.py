"""Making characters, their derived figures, their wounds and their XP."""
