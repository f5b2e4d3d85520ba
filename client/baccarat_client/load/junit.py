"""The JUnit report: a test case for the run's own checks, and one for each threshold."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from baccarat_client.load.report import Report


def render_junit(report: Report) -> str:
    of_thresholds = {each.failure for each in report.thresholds}
    cases = [("the run's own checks", [f for f in report.failures if f not in of_thresholds])]
    cases += [
        (f"fail if {each.condition}", [each.failure] if each.failed else [])
        for each in report.thresholds
    ]
    name, root = f"baccarat.load.{report.settings.scenario}", Element("testsuites")
    suite = SubElement(
        root,
        "testsuite",
        name=name,
        tests=str(len(cases)),
        failures=str(sum(bool(failures) for _, failures in cases)),
        errors="0",
        time=str(report.seconds),
        timestamp=report.started_at.removesuffix("+00:00"),
    )
    for title, failures in cases:
        case = SubElement(suite, "testcase", classname=name, name=_legal(title), time="0")
        if failures:
            failure = SubElement(case, "failure", message=_legal(failures[0]))
            failure.text = "\n".join(map(_legal, failures))
    SubElement(suite, "system-out").text = "\n".join(map(_legal, report.warnings))
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, "unicode")}\n'


def _legal(text: str) -> str:
    """XML has no way to write most control characters."""
    return "".join(char if char.isprintable() else " " for char in text)
