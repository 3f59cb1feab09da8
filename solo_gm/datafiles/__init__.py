"""Loading the TOML files, and reporting their errors."""
