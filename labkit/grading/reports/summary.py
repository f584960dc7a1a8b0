"""The class summary page: how the marks are spread, and what to teach again."""

from collections import Counter, defaultdict
from html import escape
from statistics import median
from urllib.parse import quote

from labkit.exercises.common_mistakes import IN_A_HELPER
from labkit.grading.ledger.courses import KeptCourse
from labkit.grading.marks import Student, StudentReport, as_text
from labkit.grading.reports.page import page
from labkit.grading.reports.similarity import alike_games
from labkit.text import counted

BANDS = 10
MISTAKES_SHOWN = 3
TOPICS_SHOWN = 5


class ClassSummary:
    """The class's marks, counted."""

    def __init__(
        self,
        course: KeptCourse,
        lessons: list[str],
        reports: list[StudentReport],
        page_names: dict[Student, str],
    ) -> None:
        self._course = course
        self._lessons = lessons
        self._reports = reports
        self.possible = course.possible(*lessons)
        self._totals: list[float] = []
        # These two are by notebook and exercise.
        self._statuses: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        self._mistakes: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        self._student_rows: list[str] = []
        self._notices: list[str] = []
        self._links: dict[str, str] = {}
        for report in reports:
            self._add(report, page_names[report.student])

    @property
    def waiting(self) -> int:
        """How many answers that the teacher marks have no points yet."""
        return sum(statuses["to be marked"] for statuses in self._statuses.values())

    def _add(self, report: StudentReport, page_name: str) -> None:
        if report.total is not None:
            self._totals.append(report.total)
        for mark in report.marks:
            self._statuses[mark.notebook, mark.exercise][mark.status] += 1
            if mark.status == "failed" and mark.mistake:
                self._mistakes[mark.notebook, mark.exercise][mark.mistake] += 1
        link = f'<a href="feedback/{quote(page_name)}">{escape(report.student.label)}</a>'
        self._links[report.student.label] = link
        if needs_a_look := report.unreadable + report.questions:
            self._notices.append(f"{link}: {escape(' '.join(needs_a_look))}")
        self._student_rows.append(
            f'<tr><th scope="row">{link}</th><td class="number">{as_text(report.total) or "–"}</td>'
            f"<td>{escape(' '.join(report.unreadable + report.notes))}</td></tr>"
        )

    def headline(self) -> str:
        """The class in a sentence."""
        graded = f"Graded {len(self._totals)} of {counted(len(self._student_rows), 'student')}."
        if not self._totals:
            return graded
        middle, possible = as_text(median(self._totals)), as_text(self.possible)
        return f"{graded} The median is {middle} of {possible} points."

    def html(self) -> str:
        """The page."""
        parts = [f'<p class="lead">{self.headline()}</p>']
        parts.append(f'<p class="quiet">Course: {escape(self._course.name)}.</p>')
        if self.waiting:
            waiting = f"{counted(self.waiting, 'answer')} to mark by hand"
            parts.append(f'<p class="notice">{waiting}, with labkit mark or in written.csv.</p>')
        parts += [f'<p class="notice">{notice}</p>' for notice in self._notices]
        if self._totals and self.possible:
            parts += ["<h2>Spread of marks</h2>", self._spread(), *self._teach_again()]
        parts += self._worth_a_look()
        for lesson in self._lessons:
            parts += [f"<h2>{escape(lesson)}</h2>", self._exercise_table(lesson)]
        header = '<th>Student</th><th class="number">Points</th><th>Notes</th>'
        parts += ["<h2>Students</h2>", _table("students", header, self._student_rows)]
        return page("Class summary", parts)

    def _spread(self) -> str:
        bands = Counter(min(int(t * BANDS / self.possible), BANDS - 1) for t in self._totals)
        bars = []
        for band in range(BANDS):
            lowest = band * 100 // BANDS
            highest = 100 if band == BANDS - 1 else lowest + 100 // BANDS - 1
            height = 8 * bands[band] / max(bands.values())
            bars.append(
                f'<li><span>{bands[band]}</span><div class="bar" style="height: {height:.2f}rem">'
                f'</div><span class="quiet">{lowest}–{highest}%</span></li>'
            )
        return f'<ol class="spread" aria-label="Students in each band">{"".join(bars)}</ol>'

    def _teach_again(self) -> list[str]:
        topics = Counter(
            {
                (*exercise, mistake): count
                for exercise, mistakes in self._mistakes.items()
                for mistake, count in mistakes.items()
                if mistake != IN_A_HELPER  # The helper's own mistake is the one to teach.
            }
        )
        items = [
            f"<li><code>{escape(name)}</code>: {escape(mistake)} "
            f'<span class="quiet">({counted(count, "student")})</span></li>'
            for (_, name, mistake), count in topics.most_common(TOPICS_SHOWN)
        ]
        return ["<h2>What to teach again</h2>", f"<ol>{''.join(items)}</ol>"] if items else []

    def _worth_a_look(self) -> list[str]:
        items = [
            f"<li><code>{escape(exercise)}</code>: {', '.join(self._links[n] for n in labels)}"
            f"{', and the solution' if is_solution else ''}</li>"
            for exercise, labels, is_solution in alike_games(self._course, self._reports)
        ]
        why = (
            "<p>The games in each line are the same, apart from names, comments and layout. "
            "That does not show why: they may have been written together, or in class.</p>"
        )
        return ["<h2>Worth a look</h2>", why, f"<ul>{''.join(items)}</ul>"] if items else []

    def _exercise_table(self, lesson: str) -> str:
        titles = "".join(
            f'<th class="number">{t}</th>' for t in ("Passed", "Failed", "Not started")
        )
        rows = []
        for exercise in self._course.items_of(lesson):
            count = self._statuses[lesson, exercise.name]
            mistakes = self._mistakes[lesson, exercise.name]
            common = mistakes.most_common(MISTAKES_SHOWN)
            items = [f"{escape(mistake)}&nbsp;({number})" for mistake, number in common]
            if others := count["failed"] - sum(number for _, number in common):
                items.append(f'<span class="quiet">other mistakes ({others})</span>')
            numbers: list[object] = [count["passed"], count["failed"], count["not started"]]
            if exercise.written:
                numbers[0] = "–"
                items.append(
                    f'<span class="quiet">written: {count["marked"]} marked, '
                    f"{count['to be marked']} to mark</span>"
                )
            rows.append(
                f'<tr><th scope="row"><code>{escape(exercise.name)}</code></th>'
                + "".join(f'<td class="number">{number}</td>' for number in numbers)
                + f"<td><ul>{''.join(f'<li>{item}</li>' for item in items)}</ul></td></tr>"
            )
        return _table("exercises", f"<th>Exercise</th>{titles}<th>Commonest mistakes</th>", rows)


def _table(kind: str, header: str, rows: list[str]) -> str:
    body = "\n".join(rows)
    return f'<table class="{kind}"><thead><tr>{header}</tr></thead><tbody>\n{body}</tbody></table>'
