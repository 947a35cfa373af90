"""Getting back in as yourself: a new phone asks, and a device that is in lets it in."""
