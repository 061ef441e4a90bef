"""Remake docs/page.png: `python docs/take_screenshot.py [PIPELINE]`. Needs Chromium and a Chinese font."""

import io
import shutil
import sys
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

import spacy_eventx
from spacy_eventx.extension import to_document
from spacy_eventx.rendering import render

SAMPLE = Path("assets/sample_announcement.txt")

nlp = spacy_eventx.load(sys.argv[1] if len(sys.argv) > 1 else "zh_equity_iatrf")
document = to_document(nlp(SAMPLE.read_text(encoding="utf-8")), SAMPLE.name)
with sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    page = browser.new_page(viewport={"width": 1100, "height": 620})
    page.set_content(render(document).html)
    page.locator(".record").first.click()
    page.locator(".text").evaluate("pane => { pane.scrollTop = pane.querySelector('mark').offsetTop - 36 }")
    Image.open(io.BytesIO(page.screenshot())).quantize(128, Image.Quantize.MAXCOVERAGE).save("docs/page.png")
