"""Named runs of league days, each with its table and its honours."""
