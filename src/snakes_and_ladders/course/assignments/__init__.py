"""Assignments: making the students' copies and their keys, and marking the copies with nbgrader.

Copies that have been handed out import these three names from here.
"""

from .student_checks import check_die_and_mean, check_visit_share, graded

__all__ = ["check_die_and_mean", "check_visit_share", "graded"]
