"""Plain records with integer ids. Everything here is saved, defaults too, so that equal worlds read alike."""
