// Times the page at the address given, and prints the cells of one table row. Run it through .ci/bench.

import { launchChromium } from "./chromium.js";

const RUNS = 11;

/** Runs in the page. Notes when the last key was pressed, and when each preview was ready to show. */
function keepTimes() {
  window.previews = [];
  addEventListener("input", () => (window.typed = performance.now()), true);
  document.addEventListener("load", ({ target }) => target.id === "sheet" && window.previews.push(performance.now()), true);
}

async function oneVisit(browser, address) {
  const page = await browser.newPage();
  await page.addInitScript(keepTimes);
  await page.goto(address);
  await page.waitForFunction(() => window.previews.length > 0 && [...document.querySelectorAll("img[data-icon]")].every((icon) => icon.src));
  await page.locator("#set-size").fill("20in");
  await page.waitForFunction(() => window.previews.at(-1) > window.typed);
  const times = await page.evaluate(() => [window.previews[0], window.previews.at(-1) - window.typed]);
  await page.close();
  return times;
}

const browser = await launchChromium();
const visits = [];
for (let run = 0; run < RUNS; run++) visits.push(await oneVisit(browser, process.argv[2]));
await browser.close();
const median = (column) => visits.map((times) => times[column]).sort((a, b) => a - b)[RUNS >> 1];
console.log(`${Math.round(median(0))} ms | ${Math.round(median(1))} ms`);
