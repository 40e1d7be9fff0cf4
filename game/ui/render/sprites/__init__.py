"""Pictures built from the data in assets/."""
