"""The pages that grading writes: each student's feedback, and the class summary."""
