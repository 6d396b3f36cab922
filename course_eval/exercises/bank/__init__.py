"""The course's questions. Each lessonNN.py has a list, QUESTIONS; editions.py says what is set."""
