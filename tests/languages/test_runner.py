"""Toolchains, tried with a language whose compiler is a shell script that the test installs."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from grader.languages import BuildFailed, MissingToolchain, Runner, define
from grader.model.cases import Call, Case, Exact, Input
from grader.model.errors import GraderError
from grader.model.execution import Resource
from grader.sandbox import Level, strongest
from tests.languages.support import PYTHON, ROOMY, execute, output, search
from tests.support import lacking, write_files

COMPILER = '#!/bin/sh\n. "${0%/*}/../lib/check.sh" && cat "$@" > program\n'
CHECK = 'for source in "$@"; do sh -n "$source" || exit 1; done'
TOY = {
    "name": "Toy",
    "extensions": [".toy"],
    "build": "toyc {sources}",
    "run": "sh {home}/program",
    "version": "echo toy 1.0",
    "self_test": "cat",
    "install": "get-toy",
}


@pytest.fixture
def prefix(tmp_path, monkeypatch):
    """Installed outside the system's folders, and reached through a link as alternatives are."""
    prefix = write_files(tmp_path / "opt/toy", {"bin/toyc": COMPILER, "lib/check.sh": CHECK})
    (prefix / "bin/toyc").chmod(0o755)
    (tmp_path / "links").mkdir()
    (tmp_path / "links/toyc").symlink_to(prefix / "bin/toyc")
    monkeypatch.setenv("PATH", str(tmp_path / "links"), prepend=":")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return prefix


@pytest.fixture
def fresh(prefix):
    with Runner(strongest()) as runner:
        yield runner


def toy(**changes):
    return define("toy", {**TOY, **changes})


def test_a_courses_own_language_is_built_and_run(fresh):
    files = {"src/main-1.toy": "echo one\n", "src/more.toy": "echo two\n", "old.toy": "("}
    assert output(fresh, files, languages=[toy()]) == "one\ntwo"
    assert fresh.toolchain(toy()).version == "toy 1.0"
    with pytest.raises(BuildFailed, match=r"Main\.toy"):
        execute(fresh, {"Main.toy": "("}, languages=[toy()])


def test_a_missing_compiler_comes_with_its_install_command(fresh):
    with pytest.raises(MissingToolchain, match=r"`no-such-toyc` was not found.*get-toy"):
        fresh.toolchain(toy(build="no-such-toyc {sources}"))


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"self_test": "("}, "cannot build"),
        ({"self_test": "echo goodbye"}, "cannot run.*goodbye"),
        ({"version": "false"}, "cannot print its version"),
    ],
)
def test_a_toolchain_must_prove_itself(fresh, changes, fault):
    with pytest.raises(MissingToolchain, match=fault):
        fresh.toolchain(toy(**changes))


def test_a_toolchain_that_broke_since_its_proof_is_not_the_students_fault(fresh, prefix):
    fresh.toolchain(toy())
    (prefix / "lib/check.sh").unlink()
    with Runner(strongest()) as later:
        assert later.toolchain(toy()).version == "toy 1.0"
        with pytest.raises(MissingToolchain, match="cannot build"):
            execute(later, {"Main.toy": "echo right"}, languages=[toy()])


def test_a_replaced_compiler_is_proved_anew(fresh, prefix):
    fresh.toolchain(toy())
    (prefix / "bin/toyc").write_text("#!/bin/sh\nexit 1\n")
    with Runner(strongest()) as later, pytest.raises(MissingToolchain):
        later.toolchain(toy())


def test_a_toolchain_in_the_home_folder_opens_no_more_of_it(fresh, prefix, monkeypatch):
    if fresh.confinement.level is Level.NONE:
        lacking("confinement")
    monkeypatch.setenv("HOME", str(prefix))
    write_files(prefix, {"diary": "secret", "data/table": "table"})
    files = {"Main.toy": f"cat {prefix}/diary {prefix}/data/table; true"}
    assert output(fresh, files, languages=[toy()]) == ""
    assert output(fresh, files, languages=[toy(readable=["~/da*"])]) == "table"


def test_a_build_has_a_time_limit(fresh):
    slow = toy(build="sh {entry}", build_seconds=0.2, self_test="")
    with pytest.raises(BuildFailed) as failure:
        execute(fresh, {"Main.toy": "while :; do :; done"}, languages=[slow])
    assert failure.value.execution.exceeded in (Resource.CPU, Resource.WALL)


def test_a_cache_folder_that_cannot_be_made_is_done_without(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "file"))
    with Runner(strongest()) as runner:
        assert output(runner, {"Main.py": "print(1)"}) == "1"


def test_a_case_is_delivered_as_its_call_says(runner):
    source = "import sys; open(sys.argv[2], 'w').write(open(sys.argv[1]).read() + input())"
    call = Call(("in", "out"), reads="in", writes="out")
    case = Case("g/c", call, Input(b"file ", stdin=b"stdin"), b"", Exact(), ROOMY)
    with runner.start(search({"Main.py": source}).program) as built:
        assert built.run(case).output_file == b"file stdin"


def test_abort_ends_what_runs_and_starts_nothing_more():
    program = search({"Main.py": "import time; time.sleep(30)"}, languages=[PYTHON]).program
    started = Event()

    def sleep():
        with runner.start(program) as built:
            started.set()
            built.execute(limits=ROOMY)

    with Runner(strongest()) as runner, ThreadPoolExecutor() as threads:
        sleeping = threads.submit(sleep)
        assert started.wait(60)
        runner.abort()
        for attempt in (sleeping.result, sleep):
            with pytest.raises(GraderError):
                attempt()
