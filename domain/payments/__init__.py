"""The life of an order and its payments. Start at `decide`; the states are in `states`, the money in `books`."""
