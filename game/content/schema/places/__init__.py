"""The schemas of lands, sites and towns, with their rooms, machines, routines and stealth."""
