"""Courses that leave this machine: a new one, a student's kit, a Gradescope autograder."""
