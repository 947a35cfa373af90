"""A pub night: phones, tables and a wall board against the real `serve`."""
