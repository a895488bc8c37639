"""A finished report in each format."""
