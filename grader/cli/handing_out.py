"""The two formats of `grader export` that hold an assignment, and no results."""

from pathlib import Path

import click

from grader.cli.options import all_cores, assignment_argument, course_option

_to_option = click.option(
    "--to", required=True, type=click.Path(path_type=Path), metavar="PATH", help="Where to write."
)


@click.command("student-kit")
@assignment_argument
@_to_option
@course_option
def student_kit(assignment: str, to: Path, course_dir: Path) -> None:
    """A folder or .zip in which students can run `grader check`."""
    _export("student-kit", assignment, to, course_dir)


@click.command()
@assignment_argument
@_to_option
@course_option
def gradescope(assignment: str, to: Path, course_dir: Path) -> None:
    """An autograder zip for Gradescope. For staff only."""
    _export("gradescope", assignment, to, course_dir)


def _export(form: str, assignment: str, to: Path, course_dir: Path) -> None:
    from grader.catalogue import load_course
    from grader.cli.running import setup
    from grader.workflows.handing_out import export_gradescope, export_kit

    course = load_course(course_dir, [assignment])
    export = export_kit if form == "student-kit" else export_gradescope
    summary = export(course, course.assignments[assignment], setup(all_cores()), to)
    click.echo(f"Wrote {to}: {summary}.")
