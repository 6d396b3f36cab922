c = get_config()  # noqa: F821

# These notebooks hold no solutions, so nbgrader's Generate button must keep their answer cells.
c.ClearSolutions.enabled = False
