"""Reads what earlier releases stored, into today's form. Their files stay untouched."""
