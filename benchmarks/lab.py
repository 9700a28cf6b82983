"""From a keystroke in the lab to the painted answer, in Chromium; and the length of each era.

python benchmarks/lab.py WORKSPACE
"""

import argparse
import shutil
import subprocess
import time
from pathlib import Path

import numpy as np
from playwright.sync_api import Page, expect, sync_playwright

TYPED = "The question is whether we can agree."
LONG = "It is one of the most important of all the things that we have to do this year. " * 25

# A timer that is set inside an animation frame runs once that frame is painted.
WATCH = """panel => { window.painted = new Promise(resolve => {
    let pressed;
    addEventListener("keydown", event => pressed = event.timeStamp, {once: true});
    new MutationObserver((_, observer) => {
        if (panel.ariaBusy === "true") return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - pressed)));
    }).observe(panel, {attributeFilter: ["aria-busy"]});
})}"""


def keystrokes(page: Page, panel: str, before: str = "", note: str = "") -> None:
    page.click(f"[aria-controls={panel}]")
    page.fill("#prompt", before)
    expect(page.locator(f"#{panel}")).to_have_attribute("aria-busy", "false")
    delays = []
    for key in TYPED:
        page.locator(f"#{panel}").evaluate(WATCH)
        page.keyboard.type(key)
        delays.append(page.evaluate("painted"))
    expect(page.locator("#problem")).to_be_hidden()
    print(f"{panel + note:40} median {np.median(delays):4.0f} ms, slowest {max(delays):4.0f} ms")


def era(page: Page) -> float:
    start = time.perf_counter()
    page.click("#advance")
    page.locator("#advance").evaluate(
        "async button => { while (button.textContent.startsWith('Training'))"
        " await new Promise(go => setTimeout(go, 20)) }"
    )
    return time.perf_counter() - start


def measure(page: Page) -> None:
    expect(page.locator("#candidates .bar")).to_have_count(8, timeout=60_000)
    print(page.inner_text("#about"))
    for panel in ("predict", "tokens", "confidence", "attention", "weights"):
        keystrokes(page, panel)
    for panel in ("predict", "confidence"):
        keystrokes(page, panel, LONG, f", after {len(LONG):,} characters")
    page.click("[aria-controls=train]")
    expect(page.locator("#train")).to_have_attribute("aria-busy", "false")
    print("Eras 1 to 4, in seconds:", *(f"{era(page):.1f}" for _ in range(4)))
    page.click("#advance")
    keystrokes(page, "predict", note=", while era 5 trains")


def main(workspace: Path) -> None:
    command = ["wellread", "lab", "--port=0", "--no-browser"]
    lab = subprocess.Popen(command, cwd=workspace, stdout=subprocess.PIPE, text=True)
    try:
        with sync_playwright() as playwright:
            page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            page.goto(lab.stdout.readline().split()[-1])
            measure(page)
    finally:
        lab.terminate()
        lab.wait()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workspace", type=Path)
    main(parser.parse_args().workspace)
