"""The groups of roles that operations are open to. `admin` may do everything, and is in none of them."""

from domain.people import Role

Roles = tuple[Role, ...]

SERVICE: Roles = ("service",)
FINANCE: Roles = ("finance",)
BOOKKEEPERS: Roles = ("finance", "auditor")
STAFF: Roles = ("support", *BOOKKEEPERS)
READERS: Roles = ("service", *STAFF)
WITH_SELLERS: Roles = (*READERS, "seller")
