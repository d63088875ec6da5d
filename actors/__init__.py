"""The actor runtime, and one file an actor."""
