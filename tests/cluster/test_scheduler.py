import json
import os
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest

from tests.support import GRADER, RIGHT, WRONG_ON_NEGATIVES, cached_cases, wait_until

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class Cluster:
    def __init__(self, folder, stack):
        self.folder, self.stack = folder, stack
        contact = folder / "scheduler.json"
        self.scheduler = self.start("dask_scheduler", "--port", "0", "--scheduler-file", contact)
        wait_until(lambda: contact.exists() and contact.read_text().rstrip().endswith("}"))
        self.address = json.loads(contact.read_text())["address"]

    def worker(self):
        log = self.folder / f"worker-{time.monotonic_ns()}.log"
        options = ["--no-nanny", "--nthreads", "1", "--local-directory", self.folder]
        worker = self.start("dask_worker", self.address, *options, log=log)
        wait_until(lambda: "Registered to" in log.read_text())
        return worker

    def start(self, module, *args, log=os.devnull):
        command = [sys.executable, "-m", f"distributed.cli.{module}", *args, *LOOPBACK]
        with open(log, "w") as output:  # noqa: PTH123
            process = subprocess.Popen(command, cwd=self.folder, stdout=output, stderr=output)
        self.stack.enter_context(process)
        self.stack.callback(process.kill)
        return process


@pytest.fixture
def cluster(tmp_path):
    with ExitStack() as stack:
        yield Cluster(tmp_path, stack)


@pytest.fixture
def course(course):
    for number in range(6):
        source = RIGHT if number % 2 else WRONG_ON_NEGATIVES
        course.hand_in(f"student{number}", f"import time; time.sleep(0.1{number})\n{source}")
    return course


def grade_and_kill(course, cluster, victim):
    command = [*GRADER, "grade", "--scheduler", cluster.address]
    with subprocess.Popen(command, cwd=course.root, stderr=subprocess.PIPE, text=True) as grader:
        wait_until(lambda: cached_cases(course) or grader.poll() is not None)
        assert 0 < cached_cases(course) < 30
        victim.kill()
        return grader.communicate(timeout=120)[1], grader.returncode


def test_grades_equal_a_local_runs_though_a_worker_is_killed(course, cluster):
    victim, _ = cluster.worker(), cluster.worker()
    errors, code = grade_and_kill(course, cluster, victim)
    assert code == 0, errors
    course.run("grade", "--out", "local")
    assert course.results() == course.results(out="local")


def test_a_lost_scheduler_loses_no_finished_result(course, cluster):
    cluster.worker()
    errors, code = grade_and_kill(course, cluster, cluster.scheduler)
    assert code == 3 and "Traceback" not in errors, errors
    finished = cached_cases(course)
    statuses = [student["status"] for student in course.results().values()]
    assert statuses.count("needs_review") == 6 - finished // 5
    assert f"{30 - finished} cases run anew" in course.run("grade").stdout


@pytest.mark.parametrize("address", ["tcp://cluster.invalid:8786", "cluster.invalid:8786"])
def test_off_loopback_it_demands_tls(address):
    from grader.cluster.connection import require_private
    from grader.model.errors import StaffError

    with pytest.raises(StaffError, match="tls://"):
        require_private(address)
    require_private("tls://cluster.invalid:8786")
    require_private("[::1]:8786")
