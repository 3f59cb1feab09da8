"""Cutting a line into sentences and clauses, and finding their verbs."""
