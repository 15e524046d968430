"""Timeouts that do not depend on what else the machine is doing.

A busy machine costs a program wall time, and CPU time too, since cores share caches. So a program
may run some way past its CPU limit. If it ends within that margin, or was kept waiting for a core,
it is run again with nothing else of ours running, and that run counts.
"""

from dataclasses import replace

from grader.judging.turns import Turns
from grader.languages import Built
from grader.model.cases import Case
from grader.model.execution import Execution, Resource

CPU_MARGIN = 1.5
NOTABLE_SHARE_OF_WAITING = 0.1


def run_fairly(built: Built, case: Case, turns: Turns) -> Execution:
    limits = replace(case.limits, cpu_seconds=case.limits.cpu_seconds * CPU_MARGIN)
    with turns.shared():
        execution = built.run(replace(case, limits=limits))
    stated = replace(execution.limits, cpu_seconds=execution.limits.cpu_seconds / CPU_MARGIN)
    execution = replace(execution, limits=stated)
    if not _load_could_explain(execution):
        return execution
    with turns.alone():
        return built.run(case)


def _load_could_explain(execution: Execution) -> bool:
    usage = execution.usage
    if execution.exceeded is Resource.CPU:
        return False
    if usage.cpu_seconds > execution.limits.cpu_seconds:
        return True
    kept_waiting = usage.starved_seconds > NOTABLE_SHARE_OF_WAITING * usage.wall_seconds
    return execution.exceeded is Resource.WALL and kept_waiting
