"""The names that `--layout` takes, each with its words for people. This imports nothing."""

LAYOUTS = {
    "canvas": "a Canvas download",
    "moodle": "a Moodle download",
    "blackboard": "a Blackboard download",
    "brightspace": "a Brightspace download",
    "classroom": "a Google Classroom download",
    "gradescope": "a Gradescope export",
    "folders": "a folder or zip for each student",
    "notebooks": "a notebook for each student",
    "sections": "a folder or zip for each section",
    "one-student": "one student's own folder",
}
