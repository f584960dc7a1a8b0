"""The files that grading writes: spreadsheets and pages."""
