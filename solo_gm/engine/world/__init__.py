"""What lasts from one adventure to the next: people, memories, sites and jobs."""
