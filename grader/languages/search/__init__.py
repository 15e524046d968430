"""Finds the program in a hand-in and lays out what it needs. Pure: files in, a program out."""
