"""The autograder for Gradescope: making its zip, and what it does there."""
