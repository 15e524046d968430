"""A marker's jobs: the walk through the unmarked, comments, overrides, and the progress."""
