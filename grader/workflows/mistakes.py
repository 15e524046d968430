"""Runs an exercise's known mistakes, to learn how each behaves."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from grader.judging.docket import Docket
from grader.judging.trials import Trial, open_trial
from grader.model.cases import Signature, Suite
from grader.model.errors import StaffError
from grader.model.exercises import Exercise
from grader.model.programs import Files
from grader.store.cache import OutcomeCache
from grader.suites.generated import generated_folder
from grader.suites.locks import MistakeLock, mistake_sources, read_lock
from grader.suites.reference import with_mistake
from grader.workflows.workbench import Workbench


def known_signatures(bench: Workbench, exercise: Exercise, suite: Suite) -> Sequence[Signature]:
    """From the lock file, unless what it was made from has changed."""
    lock = read_lock(bench.course.root, exercise.id, MistakeLock)
    if not exercise.reference:  # A student's kit has the fingerprints and nothing else.
        return lock.mistakes
    if not exercise.mistakes:
        return ()
    if lock.made_from != mistake_sources(exercise, suite):
        return fresh_lock(bench, exercise, suite).mistakes
    return _signatures(exercise, {each.id: each.fingerprints for each in lock.mistakes})


def fresh_lock(bench: Workbench, exercise: Exercise, suite: Suite) -> MistakeLock:
    of_substance = tuple(mistake for mistake in exercise.mistakes if not mistake.diagnosed_as)
    path = generated_folder(bench.course.root) / "mistakes.sqlite"
    with OutcomeCache(path) as cache:
        docket = Docket([suite], bench.pool, cache)
        trials = open_mistakes(bench, docket, replace(exercise, mistakes=of_substance))
        with bench.setup.stage(f"Running known mistakes of {exercise.id}") as progress:
            docket.run(progress)
    signatures = observed_signatures(exercise, trials)
    return MistakeLock(made_from=mistake_sources(exercise, suite), mistakes=signatures)


def open_mistakes(bench: Workbench, docket: Docket, exercise: Exercise) -> dict[str, Trial]:
    """Leaves out those whose edits no longer fit the reference: that must not stop grading."""
    trials = {}
    for mistake in exercise.mistakes:
        with suppress(StaffError):
            files = with_mistake(exercise.reference, mistake)
            trials[mistake.id] = open_staff_trial(bench, docket, exercise, files)
    return trials


def open_staff_trial(
    bench: Workbench,
    docket: Docket,
    exercise: Exercise,
    files: Files,
    *,
    meant_to_time_out: bool = False,
) -> Trial:
    """Staff may write in a language that students may not."""
    anything, languages = replace(exercise, languages=()), bench.course.languages
    return open_trial(docket, anything, languages, files, meant_to_time_out=meant_to_time_out)


def observed_signatures(exercise: Exercise, trials: Mapping[str, Trial]) -> tuple[Signature, ...]:
    fingerprints = {
        name: {case.id: case.outcome.fingerprint for case in trial.cases() if not case.passed}
        for name, trial in trials.items()
    }
    return _signatures(exercise, fingerprints)


def _signatures(
    exercise: Exercise, fingerprints: Mapping[str, Mapping[str, str]]
) -> tuple[Signature, ...]:
    return tuple(
        Signature(mistake.id, mistake.says, fingerprints[mistake.id], mistake.advice)
        for mistake in exercise.mistakes
        if mistake.id in fingerprints and not mistake.diagnosed_as
    )
