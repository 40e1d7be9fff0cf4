"""Making a character, and looking one over."""
