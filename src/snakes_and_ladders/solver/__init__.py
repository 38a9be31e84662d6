"""Exact answers, worked out from the transition matrix."""
