"""What the tactical map and the overworld's chart are both drawn with."""
