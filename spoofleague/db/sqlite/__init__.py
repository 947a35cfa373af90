"""Django's SQLite backend, made to look after its file."""
