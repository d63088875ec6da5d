"""The real actors and rules on virtual time, under seeded faults. Start reading at run.py."""
