"""Published equations: nothing here is learned from the data."""
