"""Simulated gateways and private servers, for the command line and the tests."""
