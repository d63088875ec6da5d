"""Cashfree's payment gateway. One payment of ours is one order of theirs, under our id."""
