"""What no schema can say of one entry alone."""
