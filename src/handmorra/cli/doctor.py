"""`handmorra doctor`: what works, what does not, and the remedy."""

import argparse
from collections.abc import Iterator

from handmorra.cli.checks import Finding, Grade
from handmorra.cli.output import print_plain
from handmorra.devices.native_log import without_paths


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "It changes nothing, and exits with 0 whatever it finds."


def run(args: argparse.Namespace) -> int:
    grades = []
    for finding in _findings():
        # Lines are not wrapped, so that a remedy can be copied.
        first, *rest = without_paths(finding.text).splitlines()
        print_plain(f"{finding.grade:<8} {finding.topic:<11} {first}")
        for line in rest:
            print_plain(f"    {line}")
        grades.append(finding.grade)
    counts = [
        f"{count} {grade}{'s' * (count > 1)}"
        for grade in (Grade.PROBLEM, Grade.WARNING)
        if (count := grades.count(grade))
    ]
    print_plain("")
    print_plain(f"Found {' and '.join(counts)}." if counts else "All is well.")
    print_plain("You can paste this report as it is: it holds no name or path of yours.")
    return 0


def _findings() -> Iterator[Finding]:
    from handmorra.cli.checks import check_install, check_mediapipe
    from handmorra.cli.probes import PROBES, run_apart

    yield from check_install()
    for topic in PROBES:
        # Merely loading another release could open a connection.
        if topic == "Model" and check_mediapipe().grade is not Grade.OK:
            yield Finding(Grade.SKIPPED, topic, "It needs the right MediaPipe.")
        else:
            yield from run_apart(topic)
