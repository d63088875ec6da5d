"""PostgreSQL: migrations, queries and group commit."""
