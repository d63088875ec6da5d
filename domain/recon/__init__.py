"""The rules of reconciliation: when money is due, what a settlement line means, and what paid a batch."""
