"""Sampled answers, found by rolling dice and moving pieces."""
