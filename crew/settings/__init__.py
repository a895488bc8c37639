"""Loading and validating the YAML."""
