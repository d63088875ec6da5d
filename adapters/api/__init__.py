"""The API: one set of operations, served over HTTP and NATS."""
