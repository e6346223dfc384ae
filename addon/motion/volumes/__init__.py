"""Places in a level that act on a player who is on foot. Each kind is one subclass of `Volume`."""
