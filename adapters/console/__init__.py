"""The web console: pages that read and act through the API's operations."""
