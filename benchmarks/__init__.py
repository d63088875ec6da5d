"""Measurements that run on private servers and check their own results."""
