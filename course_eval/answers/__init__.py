"""What `course_eval.grading` needs so that a notebook carries its own questions and answers."""
