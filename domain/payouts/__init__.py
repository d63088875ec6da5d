"""Paying sellers: how much is due, and the life of one transfer."""
