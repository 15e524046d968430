"""The small process that starts, confines, watches and ends one program's runs.

It is imported as the top-level package `supervisor`, by whichever interpreter it runs under, so
it imports nothing of the grader. It starts once for every hand-in and forks once for every case:
each module that it loads is paid for, which is why there are no dataclasses, enums or paths here.
"""
