"""Play between jobs: trips into the country, visits, and what they share with open scenes."""
