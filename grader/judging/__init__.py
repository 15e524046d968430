"""One program on one exercise: a job that can travel in, outcomes out."""
