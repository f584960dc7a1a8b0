"""Getting the course to students: building, copying, updating and opening its notebooks."""
