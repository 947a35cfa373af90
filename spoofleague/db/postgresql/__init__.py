"""Django's PostgreSQL backend, made safe behind a pooler such as PgBouncer in transaction mode."""
