"""Running a course: making the student notebooks, handing them out, and grading them."""

__all__: list[str] = []
