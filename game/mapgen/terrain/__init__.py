"""Generates open ground from a biome's description."""
