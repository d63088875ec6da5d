"""The API reference, generated from the operations and their types."""
