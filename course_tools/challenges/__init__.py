"""A class challenge: splitting the labelled file, and scoring predictions for its test items."""
