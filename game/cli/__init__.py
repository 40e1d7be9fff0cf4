"""The wasteworld command."""
