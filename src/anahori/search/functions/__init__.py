"""Running and grading a search that is a plain Python function, such as a student's."""
