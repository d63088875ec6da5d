"""The command line, and the one place that wires a node together."""
