"""From a mod's folder or zip to raw tables that know their lines."""
