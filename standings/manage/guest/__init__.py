"""Making a guest a regular, and correcting who has been a guest."""
