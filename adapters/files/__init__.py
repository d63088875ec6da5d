"""Readers of settlement reports and bank statements."""
