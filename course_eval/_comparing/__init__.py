"""What `compare` and `compare_all` share: the choice of interval and test, and the ranks."""
