"""The outside world: gateways, the API and files."""
