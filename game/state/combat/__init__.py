"""What is stored of a fight."""
