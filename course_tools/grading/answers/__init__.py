"""From a student's notebook to a verdict on each answer. docs/marking.md states the rule."""
