"""The one idea, made fast.

Each unit has counts for each class, a score is a function of their sum, and resampling takes whole
units. resampling.py has the plain versions.
"""
