"""Plain records with integer ids. Everything here is saved."""
