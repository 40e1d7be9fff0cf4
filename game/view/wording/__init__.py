"""Effects in plain English. The words may hold links, which `phrases.spans` takes apart."""
