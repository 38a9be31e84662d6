"""Assignments: one source each, from which the student's copy and the key are both made."""
