"""The plots, countries and memories that adventures are generated from."""
