from tests.support import run_grader

ONLY_PYTHON = {"PATH": "/nonexistent"}


def test_outside_a_course_it_says_how_to_get_what_is_missing(tmp_path):
    said = run_grader("doctor", cwd=tmp_path, env={**ONLY_PYTHON, "GRADER_CONFINEMENT": "none"})
    assert "✓ Python" in said.stdout
    assert "✗ Java" in said.stdout and "sudo apt install default-jdk-headless" in said.stdout
    assert "✗ does not stop reading private files" in said.stdout
    assert "Unset it" in said.stdout


def test_a_courses_own_languages_are_tried(course):
    languages = """\
languages:
  shell: {extensions: [.sh], run: "/bin/sh {entry}", self_test: cat}
  mute: {extensions: [.mute], run: "/bin/sh {entry}", self_test: "true"}
  unproved: {extensions: [.un], run: "/bin/sh {entry}"}
"""
    course.edit("cases/course.yaml", "assignments:", languages + "assignments:")
    lines = [
        " ".join(line.split()) for line in course.run("doctor", env=ONLY_PYTHON).stdout.split("\n")
    ]
    assert "✓ shell shell" in lines
    assert any(line.startswith("✗ mute mute cannot run a tiny program") for line in lines)
    assert any(line.startswith("✓ unproved") and "not tried" in line for line in lines)
