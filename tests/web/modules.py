"""Runs the pages' modules under Node, for logic that needs no browser."""

import json
import subprocess

from tests.web.node import SOURCE, node


def run_module(path, function, argument):
    """What the JavaScript `function` returns, given the module at `path` and `argument`."""
    script = f"""
        import {{ readFileSync }} from "node:fs";
        import * as module from "{(SOURCE / "js" / path).as_uri()}";
        const argument = JSON.parse(readFileSync(0, "utf8"));
        process.stdout.write(JSON.stringify(await ({function})(module, argument)));
    """
    command = [node(), "--input-type=module", "--eval", script]
    done = subprocess.run(command, input=json.dumps(argument).encode(), capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return json.loads(done.stdout)
