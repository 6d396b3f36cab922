"""Checks on arguments and labels, each of which names the cause and the way out."""
