"""A gateway and bank that speak the bridge protocol, keep a book of their own and misbehave on request."""

from sandbox.gateway.book import Record
from sandbox.gateway.faults import Faults
from sandbox.gateway.processor import Refused, Timing, Unknown
from sandbox.gateway.server import SandboxGateway

__all__ = ["Faults", "Record", "Refused", "SandboxGateway", "Timing", "Unknown"]
