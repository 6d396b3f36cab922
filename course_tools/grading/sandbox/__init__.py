"""Runs a notebook whose saved answers are not enough, and gives the records that it makes."""
