"""What to teach again. benchmarks/report.py does the same with the whole class of 100."""

import re

import pytest

from labkit.grading.marks import Mark, StudentsAnswer, Symptoms
from labkit.grading.reports.grouping import groups_of
from labkit.grading.reports.mistakes import mistakes_page
from tests.grading.handing_in import grade_class, lay_out
from tests.grading.planted import OWN_EXERCISES, groups_on, notebooks_of, planted_class

ANSWERS, PLANTED = planted_class(20, share=0.3)


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    folder = tmp_path_factory.mktemp("planted")
    overridden = "".join(f"{name},longest_word,2\n" for name in PLANTED[1].students)
    files = {"own.py": OWN_EXERCISES, "out/overrides.csv": f"student,exercise,points\n{overridden}"}
    grade_class(folder, notebooks_of(ANSWERS), exercises=[lay_out(folder, files) / "own.py"])
    assert (folder / "out" / "scores.csv").read_text("utf-8").count(",marked,") == 4
    return (folder / "out" / "mistakes.html").read_text("utf-8")


def test_the_groups_are_the_planted_ones_in_order_of_size_even_if_overridden(page):
    found = groups_on(page)
    planted = [(group.exercise, group.students) for group in PLANTED]
    assert [len(students) for _, students in found] == [len(students) for _, students in planted]
    assert [group for group in planted if group not in found] == []


def test_one_idea_is_followed_through_four_exercises(page):
    idea = re.search('"ideas"><li>(.*?)</li>', page)[1]
    students = [group.students for group in PLANTED if group.mistake == "return in the loop"]
    assert f"a return inside a loop ends it too soon</b>: {len(set().union(*students))} " in idea
    assert idea.count("<code>") == 4


def test_each_group_has_an_example_and_its_case_and_names_are_behind_a_click(page):
    shown = re.sub("<details><summary>Who they are.*?</details>", "", page)
    assert shown.count('<pre class="labkit-code"') == len(PLANTED)
    assert "count_vowels(&#x27;cat&#x27;) returned 0" in shown
    assert not re.search(r"Signed|s00\d\d", shown)


def test_an_example_with_its_students_name_in_it_is_passed_over():
    def answer(student, source):
        symptoms = Symptoms("f() is wrong.", "the same")
        return StudentsAnswer(
            student, Mark("lab", "f", "failed", 0, 1, "", source=source, symptoms=symptoms)
        )

    answers = [answer("King, Ada", "ada_total = 1"), answer("Bo", '"""By Bo."""\nlonger_total = 1')]
    page = mistakes_page(groups_of(answers), {"King, Ada": "", "Bo": ""})
    assert "longer_total" in page and "ada_total" not in page and "Bo." not in page
