"""Local stand-ins for the gateways, written from the vendors' documentation, quirks included."""
