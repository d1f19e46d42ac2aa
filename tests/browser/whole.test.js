// What holds for the whole page.

import assert from "node:assert/strict";

import axe from "axe-core";

import { PHONE, SMALL_PHONE, WIDE, downloaded, made, onPage, says, shoot } from "./harness.js";

for (const [width, viewport] of Object.entries({ wide: WIDE, phone: PHONE, small: SMALL_PHONE })) {
  onPage(`every view is accessible and fits: ${width}`, "?board=swedish&size=14in", async (page) => {
    for (const [view, ready] of [["Design", ".warning"], ["Play", ".piece"], ["Check", "#drop"]]) {
      await page.getByRole("link", { name: view }).click();
      await page.locator(ready).first().waitFor();
      await shoot(page, `${width}-${view.toLowerCase()}`, true);
      await page.evaluate(() => document.querySelectorAll("details").forEach((fold) => (fold.open = true)));
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() => window.axe.run());
      assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), []);
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), view);
    }
  }, viewport);
}

onPage("large text on a small phone never scrolls sideways", "?board=star", async (page) => {
  await page.evaluate(() => (document.documentElement.style.fontSize = "150%"));
  for (const [view, ready] of [["Design", "#sheet[src]"], ["Play", ".piece"], ["Check", "#drop"]]) {
    await page.getByRole("link", { name: view }).click();
    await page.locator(ready).first().waitFor();
    await shoot(page, `large-${view.toLowerCase()}`);
    const { x, width } = await page.getByRole("link", { name: "Check" }).boundingBox();
    assert.ok(x + width <= SMALL_PHONE.width, view);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), view);
  }
}, SMALL_PHONE);

onPage("a link with a site's tags still shows its board", "?board=star&size=18in&fbclid=abc&utm_source=mail", async (page) => {
  await says(page, "#summary", "18 in square");
  assert.equal(await page.locator("#view-design .problem").count(), 0);
  assert.doesNotMatch(page.url(), /fbclid|utm/);
  assert.equal(await page.locator('input[accept*="toml"]').count(), 0);
});

onPage("nothing can be pressed until it would work", "", async (page) => {
  await page.addInitScript(() => {
    window.hinder = (route) => route === "start" && new Promise((resolve) => (window.release = resolve));
  });
  await page.reload();
  await page.waitForFunction(() => window.release);
  await says(page, "#starting", "Starting");
  assert.equal(await page.getByText("Marbles", { exact: true }).isVisible(), false);
  await page.evaluate(() => window.release());
  await page.getByText("Marbles", { exact: true }).click();
  await says(page, "#download-main", "Drill");
});

const DESIGNS = [
  "board=star-jiffy&pages=9&paper=a4",
  "board=swedish-jiffy&layout=ring&ink=light",
  "board=star&shape=round&inscription=För Åsa",
  "board=swedish&material=laser&kerf=0.15mm",
  "board=star-peg&shape=hexagon&tool=3mm",
  "board=swedish-peg",
];

for (const design of DESIGNS) {
  onPage(`every file is byte for byte the command line's: ${design}`, `?${design}&dpi=72`, async (page) => {
    const [[, board], ...settings] = new URLSearchParams(`${design}&dpi=72`);
    const flags = settings.flatMap(([name, value]) => [`--${name}`, value]);
    await says(page, "#page-count", "page");
    await page.getByText("Every sheet and format").click();
    const buttons = await page.locator("#downloads button").all();
    assert.ok(buttons.length >= 10);
    for (const [index, button] of buttons.entries()) {
      // Chromium drops downloads that come more than ten to the second.
      if (index % 8 === 7) await page.waitForTimeout(1000);
      const [sheet, format] = (await button.getAttribute("aria-label")).toLowerCase().split(" as ");
      const { name, bytes } = await downloaded(page, button);
      if (name.endsWith(".zip")) assert.ok(bytes.includes(made(`${board}-${sheet === "pieces" ? "pieces-red" : sheet}.${format}`, board, ...flags, "--sheet", sheet, "--format", format)), name);
      else assert.ok(bytes.equals(made(name, board, ...flags, "--sheet", sheet, "--format", format)), name);
    }
  });
}
