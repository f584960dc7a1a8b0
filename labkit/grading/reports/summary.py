"""The class summary, and the two pages that it leads to."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from html import escape
from statistics import mean, median
from urllib.parse import quote

from labkit.grading.ledger.courses import KeptCourse
from labkit.grading.marks import Student, StudentReport, StudentsAnswer, as_text
from labkit.grading.reports.alike import alike_page
from labkit.grading.reports.grouping import MistakeGroup, groups_of
from labkit.grading.reports.mistakes import mistakes_page, title_of
from labkit.grading.reports.page import page
from labkit.grading.reports.similarity import alike_pairs
from labkit.text import counted

SUMMARY, MISTAKES, ALIKE = PAGES = "summary.html", "mistakes.html", "alike.html"
BANDS = 10
GROUPS_SHOWN = 5


class ClassSummary:
    """The class's marks, counted."""

    def __init__(
        self, course: KeptCourse, lessons: list[str], reports: list[StudentReport]
    ) -> None:
        self._course = course
        self._lessons = lessons
        self._reports = reports
        self._possible = course.possible(*lessons)
        self._totals = [report.total for report in reports if report.total is not None]
        self._marks = [mark for report in reports for mark in report.marks]
        self.waiting = sum(mark.points is None for mark in self._marks)  # To be marked by hand.

    def headline(self) -> str:
        """The class in a sentence."""
        graded = f"Graded {len(self._totals)} of {counted(len(self._reports), 'student')}."
        if not self._totals:
            return graded
        middle, possible = as_text(median(self._totals)), as_text(self._possible)
        return f"{graded} The median is {middle} of {possible} points."

    def pages(self, page_names: dict[Student, str]) -> dict[str, str]:
        """Each page, under its file's name. `page_names` are those of the students' own."""
        links = {}
        answers = []
        for report in self._reports:
            label = report.student.label
            address = f"feedback/{quote(page_names[report.student])}"
            links[label] = f'<a href="{address}">{escape(label)}</a>'
            answers += [StudentsAnswer(label, mark) for mark in report.as_checked]
        groups = groups_of(answers)
        pairs = alike_pairs(self._course, answers)

        parts = self._opening(links)
        if self._totals and self._possible:
            parts += ["<h2>Spread of marks</h2>", self._spread()]
        parts += _teach_again(groups)
        if pairs:
            link = f'<a href="{ALIKE}">{counted(len(pairs), "pair")} of answers</a>'
            parts += ["<h2>Work that is alike</h2>", f"<p>{link} may be worth a look.</p>"]
        parts += [*self._markers(), *self._exercises(answers), *self._students(links)]
        return {
            SUMMARY: page("Class summary", parts),
            MISTAKES: mistakes_page(groups, links),
            ALIKE: alike_page(pairs, links),
        }

    def _opening(self, links: dict[str, str]) -> list[str]:
        parts = [f'<p class="lead">{self.headline()}</p>']
        parts.append(f'<p class="quiet">Course: {escape(self._course.name)}.</p>')
        if self.waiting:
            waiting = f"{counted(self.waiting, 'answer')} to mark by hand"
            parts.append(f'<p class="notice">{waiting}, with labkit mark or in written.csv.</p>')
        for report in self._reports:
            if needs_a_look := escape(" ".join(report.unreadable + report.questions)):
                parts.append(f'<p class="notice">{links[report.student.label]}: {needs_a_look}</p>')
        return parts

    def _spread(self) -> str:
        bands = Counter(min(int(t * BANDS / self._possible), BANDS - 1) for t in self._totals)
        bars = []
        for band in range(BANDS):
            height = 8 * bands[band] / max(bands.values())
            bars.append(
                f'<li><span>{bands[band]}</span><div class="bar" style="height: {height:.2f}rem">'
                f'</div><span class="quiet">{band * 100 // BANDS}%</span></li>'
            )
        return f'<ol class="spread" aria-label="Students in each band">{"".join(bars)}</ol>'

    def _markers(self) -> list[str]:
        given = defaultdict(list)
        for mark in self._marks:
            if mark.marker:
                given[mark.exercise, mark.marker, mark.possible].append(mark.points or 0)
        rows = []
        for (exercise, marker, possible), points in sorted(given.items()):
            average = f"{as_text(round(mean(points), 2))} of {as_text(possible)}"
            rows.append([f"<code>{escape(exercise)}</code>", escape(marker), len(points), average])
        return _table("Markers", ["Exercise", "Marker", "Marks", "Mean"], rows) if rows else []

    def _exercises(self, answers: list[StudentsAnswer]) -> list[str]:
        counts = Counter((mark.notebook, mark.exercise, mark.status) for _, mark in answers)
        parts = []
        for lesson in self._lessons:
            students = len({student for student, mark in answers if mark.notebook == lesson})
            rows = []
            for item in self._course.items_of(lesson):
                passed = counts[lesson, item.name, "passed"]
                failed = counts[lesson, item.name, "failed"]
                if not item.written:
                    name = f"<code>{escape(item.name)}</code>"
                    rows.append([name, passed, failed, students - passed - failed])
            parts += _table(lesson, ["Exercise", "Passed", "Failed", "Not started"], rows)
        return parts

    def _students(self, links: dict[str, str]) -> list[str]:
        rows = []
        for report in self._reports:
            notes = escape(" ".join(report.unreadable + report.notes))
            rows.append([links[report.student.label], as_text(report.total) or "–", notes])
        return _table("Students", ["Student", "Points", "Notes"], rows)


def _teach_again(groups: list[MistakeGroup]) -> list[str]:
    if not groups:
        return []
    items = ""
    for group in groups[:GROUPS_SHOWN]:
        size = counted(len(group.answers), "student")
        items += f'<li>{title_of(group)} <span class="quiet">({size})</span></li>'
    more = f'<p><a href="{MISTAKES}">Every group, with an example to show in class</a></p>'
    return ["<h2>What to teach again</h2>", f"<ol>{items}</ol>", more]


def _table(heading: str, titles: list[str], rows: Sequence[Sequence[object]]) -> list[str]:
    """A heading and its table. The cells are HTML."""
    header = "".join(f"<th>{title}</th>" for title in titles)
    body = ""
    for first, *others in rows:
        cells = "".join(f"<td>{cell}</td>" for cell in others)
        body += f'<tr><th scope="row">{first}</th>{cells}</tr>\n'
    table = f"<table><thead><tr>{header}</tr></thead><tbody>\n{body}</tbody></table>"
    return [f"<h2>{escape(heading)}</h2>", table]
