"""NATS: subjects, streams and request/reply plumbing."""
