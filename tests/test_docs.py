"""The manual against the product: its commands, its links and its params."""

import re
from collections import Counter
from functools import cache
from pathlib import Path
from typing import get_args, get_origin
from urllib.parse import unquote, urlsplit

import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from mdit_py_plugins.anchors import anchors_plugin
from pydantic import BaseModel
from ruamel.yaml import YAML
from typer.main import get_command

from wellread.cli.main import app
from wellread.pipeline.params import Params

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted([*ROOT.glob("docs/*.md"), *ROOT.glob("examples/**/*.md")])]
WELLREAD = get_command(app)
OPTION = re.compile(r"(?<![\w-])--?[a-z][a-z-]*")

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


@cache
def rendered(page):
    markdown = MarkdownIt().enable("table").use(anchors_plugin, max_level=6)
    return BeautifulSoup(markdown.render(page.read_text("utf-8")), "lxml")


@cache
def text_of(*folders):
    scripts = (script for folder in folders for script in (ROOT / folder).rglob("*.py"))
    return "\n".join(script.read_text("utf-8") for script in scripts)


def command_lines(page):
    """Each command of a shell block and each code span, less comments and quoted text."""
    for code in rendered(page).select("code:not(pre code), .language-sh, .language-console"):
        lines = code.text.replace("\\\n", " ").splitlines()
        if code.get("class") == ["language-console"]:
            lines = [line[2:] for line in lines if line.startswith("$ ")]
        for line in lines:
            bare = re.sub(r"'[^']*'|\"[^\"]*\"| #.*", " ", line)
            yield from map(str.strip, re.split(r" \| |&&|;", bare))


def options(command):
    return {"--help"}.union(*(param.opts + param.secondary_opts for param in command.params))


def all_options(command=WELLREAD):
    return options(command).union(*map(all_options, getattr(command, "commands", {}).values()))


def unknown_in(arguments):
    """The subcommand or the options that `wellread ARGUMENTS` would refuse."""
    command, words = WELLREAD, arguments.split()
    while hasattr(command, "commands") and words and words[0][0].islower():
        if (name := words.pop(0)) not in command.commands:
            return [name]
        command = command.commands[name]
    return sorted(set(OPTION.findall(" ".join(words))) - options(command))


def test_a_wrong_command_or_option_is_noticed():
    assert unknown_in("rules try --source NAME [--json]") == []
    assert unknown_in("rules attempt") == ["attempt"]
    assert unknown_in("rounds --files") == ["--files"]


@every_page
def test_commands_exist(page):
    """Tables often leave out the word `wellread`."""
    called = re.compile(rf"(?:^|[ /])wellread (.+)|^((?:{'|'.join(WELLREAD.commands)}) .+)")
    found = filter(None, map(called.search, command_lines(page)))
    assert [match.string for match in found if unknown_in(match[1] or match[2])] == []


@every_page
def test_a_lone_option_is_wellreads_or_a_scripts_or_in_a_command_on_the_page(page):
    lone, known = set(), all_options().union(OPTION.findall(text_of("benchmarks", "examples")))
    for line in command_lines(page):
        (lone if line.startswith("--") else known).update(OPTION.findall(line))
    assert lone - known == set()


def test_commands_named_in_messages_and_scripts_exist():
    named = re.findall(r"`wellread ([^`\n]+)`", text_of("src", "examples"))
    assert list(filter(unknown_in, named)) == []


@every_page
def test_links_and_scripts_resolve(page):
    links = [tag.get("href") or tag["src"] for tag in rendered(page).select("a[href], img")]
    assert [link for link in links if not resolves(link, page)] == []
    scripts = re.findall(r"\b(?:benchmarks|examples)/[\w/]+\.py", rendered(page).text)
    assert [script for script in scripts if not (ROOT / script).exists()] == []


def resolves(link, page):
    scheme, _, path, _, anchor = urlsplit(link)
    target = (page.parent / unquote(path)).resolve() if path else page
    return scheme or (target.exists() and (not anchor or rendered(target).find(id=anchor)))


def settings(kind=Params, prefix=""):
    """Each param's dotted name and its field. NAME stands for a key of the user's choosing."""
    for name, field in kind.model_fields.items():
        path = prefix + (field.alias or name)
        if section := section_in(field.annotation):
            named = get_origin(field.annotation) is dict
            yield from settings(section, f"{path}.NAME." if named else f"{path}.")
        else:
            yield path, field


def section_in(kind):
    if isinstance(kind, type) and issubclass(kind, BaseModel):
        return kind
    return next(filter(None, map(section_in, get_args(kind))), None)


def described():
    """Each name in a table headed "Param" or "Param under SECTION", and the default beside it."""
    for table in (table for page in PAGES for table in rendered(page).select("table")):
        first, second, *_ = (cell.text for cell in table.select("th"))
        if not (heading := re.fullmatch(r"Param(?: under (\S+))?", first)):
            continue
        for row in table.select("tbody tr"):
            names = row.select("td:first-child code")
            defaults = row.select("td:nth-child(2) code") if second == "Default" else []
            for number, name in enumerate(names):
                default = defaults[number].text if len(defaults) == len(names) else None
                yield ".".join(filter(None, (heading[1], name.text))), default


def test_every_param_is_described_once():
    assert Counter(name for name, _ in described()) == Counter(dict(settings()).keys())


def test_the_defaults_in_the_tables_are_the_real_ones():
    real = {name: field.default for name, field in settings()}
    stated = {
        name: YAML(typ="safe").load(default)
        for name, default in described()
        if default and isinstance(real.get(name), str | int | float)
    }
    assert stated == {name: real[name] for name in stated}
