"""A real workspace in a temporary folder, driven by the commands that users type."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from ruamel.yaml import YAML

from tests.prose import essay
from wellread.pipeline.fingerprint import PACKAGE

NOTICE = "Printed by Quillfeather Press for members only."
EMAIL = "odile.marwick@example.org"
ESSAYS = 30


class Workspace:
    """`folder` holds the workspace, and beside it the one source, `essays`."""

    def __init__(self, folder):
        self.folder, self.root, self.essays = folder, folder / "workspace", folder / "essays"
        self.environment = {
            **os.environ,
            "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]]),
            "DVC_NO_ANALYTICS": "1",
            "DVC_SITE_CACHE_DIR": str(folder / "dvc-state"),
            "OMP_NUM_THREADS": "1",
            "WELLREAD_WORKERS": "1",
            **{f"GIT_{who}_NAME": "test" for who in ("AUTHOR", "COMMITTER")},
            **{f"GIT_{who}_EMAIL": "test@example.org" for who in ("AUTHOR", "COMMITTER")},
        }

    def create(self):
        """Thirty essays, of which every third has a notice and an address, and one seed."""
        self.essays.mkdir(parents=True)
        for number in range(ESSAYS):
            extra = f"\n\n{NOTICE} Write to {EMAIL} about essay {number}." * (number % 3 == 0)
            (self.essays / f"private-essay-{number}.txt").write_text(essay(number) + extra)
        source = f"essays={self.essays}"
        self.run("wellread", "init", self.root, "--source", source, "--preset=tiny", at=self.folder)
        self.set(
            {
                "sources.essays.path": "../essays",
                "clean.rules.repeated-lines": False,
                "train.steps": 40,
                "train.batch_size": 8,
                "seeds": [1],
                "sample.tokens": 30,
            }
        )
        return self

    def copy_to(self, folder):
        shutil.copytree(self.folder, folder, symlinks=True)
        return Workspace(folder)

    def start(self, *command, at=None):
        return subprocess.Popen(
            list(map(str, command)),
            cwd=at or self.root,
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )

    def run(self, *command, at=None, fails=False):
        """A command's output and errors together."""
        process = self.start(*command, at=at)
        output, _ = process.communicate()
        assert bool(process.returncode) == fails, output
        assert "Traceback" not in output, output
        return output

    def repro(self, *options):
        """The stages that really ran, besides scan, which always does."""
        return stages_run(self.run("dvc", "repro", *options))

    def commit(self, tag):
        self.run("git", "add", "--all")
        self.run("git", "commit", "--quiet", "--allow-empty", "--message", tag)
        self.run("git", "tag", tag)

    def set(self, settings):
        """Edit params.yaml. Keys are dotted paths."""
        yaml = YAML()
        params = yaml.load(self.root / "params.yaml")
        for path, value in settings.items():
            *sections, name = path.split(".")
            section = params
            for key in sections:
                section = section[key]
            section[name] = value
        yaml.dump(params, self.root / "params.yaml")

    def own_code(self):
        """From now on, run a copy of wellread that a test may edit."""
        package = shutil.copytree(PACKAGE, self.folder / "code" / "wellread")
        self.environment["PYTHONPATH"] = str(package.parent)
        return package

    def bytes(self, path):
        return (self.root / path).read_bytes()

    def json(self, path):
        return json.loads(self.bytes(path))


def stages_run(output):
    return set(re.findall(r"Running stage '(.+)'", output)) - {"scan"}
