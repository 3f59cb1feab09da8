"""Files on disk: loading the TOML files, reporting their errors, and writing any file safely."""
