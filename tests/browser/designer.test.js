// Drives the real page in Chromium. Set SCREENSHOTS to a folder to keep pictures of it.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, before, test } from "node:test";

import axe from "axe-core";
import { chromium } from "playwright-core";

const program = resolve(process.env.BOARDWRIGHT ?? "target/debug/boardwright");
const desk = mkdtempSync(join(tmpdir(), "boardwright-"));
const WIDE = { width: 1280, height: 860 };
const PHONE = { width: 375, height: 740 };
let server, browser, origin;

before(async () => {
  server = spawn(program, ["serve", "--port", "0"]);
  origin = String(await once(server.stdout, "data")).match(/http:\S+/)[0];
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
});

after(async () => {
  await browser?.close();
  server.kill();
  rmSync(desk, { recursive: true });
});

/** A test on a fresh page, which fails on any script error, dialog or request to another host. */
function onPage(name, address, run, viewport = WIDE) {
  test(name, async () => {
    const page = await browser.newPage({ viewport });
    const trouble = [];
    page.on("pageerror", (error) => trouble.push(error.message));
    page.on("dialog", (dialog) => trouble.push(dialog.message()));
    page.on("request", (request) => request.url().replace("blob:", "").startsWith(origin) || trouble.push(request.url()));
    await page.goto(origin + address);
    await run(page);
    assert.deepEqual(trouble, []);
    await page.close();
  });
}

function made(name, ...args) {
  execFileSync(program, ["make", ...args, "-o", desk], { cwd: desk });
  return readFileSync(join(desk, name));
}

async function downloaded(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), button.click()]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

const button = (page, name) => page.getByRole("button", { name });
const says = (page, selector, text) => page.locator(selector).filter({ hasText: text }).first().waitFor();

async function shoot(page, name, fullPage = false) {
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`), fullPage });
}

onPage("choose: a newcomer has a PDF in three clicks", "", async (page) => {
  await says(page, "#page-count", "6 pages");
  await shoot(page, "designer");
  await page.getByText("Swedish Checkers", { exact: true }).click();
  await page.getByText("Golf tees").click();
  const { name, bytes } = await downloaded(page, page.locator("#download-pdf"));
  assert.equal(name, "swedish-peg-drill.pdf");
  assert.ok(bytes.equals(made(name, "swedish-peg")));
});

onPage("shape: chosen by picture, and shown as the finished board", "?board=star", async (page) => {
  await says(page, "#summary", "16 in square");
  await page.getByText("Hexagon", { exact: true }).click();
  await says(page, "#summary", "14 in hexagon");
  await page.getByText("Round", { exact: true }).click();
  await page.getByLabel("Inscription").fill("For Åsa, Christmas 2026");
  await page.getByLabel("Inscription").blur();
  const { name, bytes } = await downloaded(page, page.locator("#download-pdf"));
  assert.ok(bytes.equals(made(name, "star", "--shape", "round", "--inscription", "For Åsa, Christmas 2026")));
  await page.locator('#sheet-tabs [aria-pressed="true"]').filter({ hasText: "Finished board" }).waitFor();
  await shoot(page, "round");
});

onPage("adjust: the preview follows, and a refusal sits by its field", "?board=star", async (page) => {
  await says(page, "#page-count", "4 pages, Letter");
  assert.ok(await page.locator("#section").isVisible());
  const size = page.getByLabel("Board size");
  await size.fill("24in");
  await says(page, "#summary", "24 in square");
  await says(page, "#page-count", "9 pages");
  const lastGood = await page.locator("#sheet").getAttribute("src");

  await size.fill("9in");
  await says(page, "[role=alert]", /marbles touch/);
  assert.match(await page.locator(`#${await size.getAttribute("aria-describedby")}`).innerText(), /marbles touch/);
  assert.equal(await page.locator("#sheet").getAttribute("src"), lastGood);
  await shoot(page, "refusal", true);
  await button(page, "Use size 14-1/2in").click();
  await says(page, "#summary", "14 1/2 in square");
  assert.equal(await size.inputValue(), "14-1/2in");

  await page.getByLabel("Piece size").fill("3/4in");
  await says(page, ".warning", "no room for fingers");
  await page.getByLabel("Material").selectOption("plywood");
  await page.getByLabel("Printer paper").selectOption("a4");
  await says(page, "#summary", "6.35 mm plywood");
});

onPage("download: files, saved designs, reload and back", "?board=star", async (page) => {
  const title = "<img src=x onerror=alert(1)> Åsa";
  await page.getByLabel("Title").fill(title);
  await page.getByLabel("Material").selectOption("wood");
  await page.getByLabel("Red", { exact: true }).fill("#800000");
  await page.waitForURL(/800000/);
  await page.reload();
  await says(page, "#summary", "3/4 in wood");
  assert.equal(await page.getByLabel("Title").inputValue(), title);

  const saved = await downloaded(page, button(page, "Save design"));
  writeFileSync(join(desk, "ours.toml"), saved.bytes);
  await page.getByText("Every sheet and format").click();
  assert.ok((await downloaded(page, button(page, "paint as SVG"))).bytes.equals(made("ours-paint.svg", "ours.toml")));
  const kit = await downloaded(page, button(page, "Whole kit"));
  assert.ok(kit.name === "star-kit.zip" && kit.bytes.includes(readFileSync(join(desk, "ours-guide.pdf"))));

  await page.goBack();
  await page.goBack();
  await says(page, "#summary", "hardboard");
  await page.goto(origin);
  await page.getByLabel("Load design").setInputFiles(join(desk, "ours.toml"));
  await says(page, "#summary", "3/4 in wood");
  const again = await downloaded(page, page.locator("#download-pdf"));
  assert.ok(again.name === "ours-drill.pdf" && again.bytes.equals(readFileSync(join(desk, again.name))));

  await page.getByLabel("Load design").setInputFiles({ name: "bad.toml", mimeType: "text/plain", buffer: Buffer.from("game = 'star'\nsize = 16in") });
  await says(page, "#file-problems", /Line 2.*size = "16in"/s);
});

onPage("settings: each one that the library declares has a field", "?board=star", async (page) => {
  await says(page, "#page-count", "4 pages");
  const settings = await (await page.request.get(`${origin}api/settings`)).json();
  assert.ok(settings.length > 40);
  for (const { name } of settings) assert.ok((await page.locator(`form [name="${name}"]`).count()) > 0, name);
});

onPage("layout: the ring and a family's own track can be made and played", "?board=swedish", async (page) => {
  await page.getByLabel("Layout").selectOption("ring");
  await says(page, "#summary", "on the ring, 18 in square");
  await page.getByText("Your own track").click();
  await button(page, "Start from the board shown").click();
  const track = page.getByLabel("The bottom player's holes");
  assert.match(await track.inputValue(), /^seats = 6/);
  await track.fill(readFileSync("docs/five-wide-cross.toml", "utf8").split("[track]")[1].replace("[-6,-6]]", "[-7,-7]]"));
  await says(page, "[role=alert]", "holes YH2 and YH4 are in one place");
  await track.fill(readFileSync("docs/five-wide-cross.toml", "utf8").split("[track]")[1]);
  await says(page, "#summary", "88 holes");
  await shoot(page, "own-track", true);
  await page.getByRole("link", { name: "Play" }).click();
  await button(page, "YH4, yellow").waitFor();
  assert.equal(await page.locator(".space").count(), 88);
});

onPage("check: faults are ringed, and an upload never runs", "#check", async (page) => {
  const svg = String(made("star-paint.svg", "star"));
  const broken = svg.replace(/<circle[^>]*"hole-I5"[^>]*>/, "<script>alert(1)</script>").replace("<svg", '<svg onload="alert(2)"');
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "broken.svg"));
    return transfer;
  }, broken);
  await page.dispatchEvent("#drop", "drop", { dataTransfer });
  await says(page, "#report", "Hole I5 is missing");
  await page.waitForFunction(() => document.getElementById("faults").naturalWidth > 0);
  await shoot(page, "check");
  made("swedish-cut.dxf", "swedish", "--format", "dxf,pdf");
  for (const [name, words] of [["swedish-cut.dxf", /Passed.*68 lines/s], ["swedish-drill.pdf", /Passed.*4 pages/s]]) {
    await page.locator("#drawing").setInputFiles(join(desk, name));
    await says(page, "#report", words);
  }
});

onPage("play: by keyboard against a bot, with undo", "?board=star#play", async (page) => {
  await says(page, "#status", "Red to move");
  assert.equal(await page.locator(".space:enabled").count(), 7);
  await button(page, "C2, red").press("Enter");
  assert.deepEqual(await page.locator(".target").evaluateAll((all) => all.map((hole) => hole.value)), ["E6", "E8"]);
  await shoot(page, "play");
  await button(page, "Move to E6").press("Enter");
  await says(page, "#last-move", "2. Green");
  await button(page, "Undo").click();
  await button(page, "C2, red").waitFor();
  assert.ok(await button(page, "Undo").isDisabled());
});

onPage("play: two people roll the die, then watch the bots finish", "?board=swedish-jiffy#play", async (page) => {
  await page.locator("#seats select").last().selectOption("Person");
  await button(page, "Roll the die").click();
  await says(page, "#status", /rolled a [1-6]/);
  if (await button(page, "Pass").isVisible()) {
    await button(page, "Pass").click();
  } else {
    await page.locator(".piece:enabled").click();
    await page.locator(".target").click();
  }
  await says(page, "#last-move", "1. ");
  await button(page, "Watch the bots").click();
  await page.locator("#status").filter({ hasText: /wins! “/ }).waitFor({ timeout: 180_000 });
  writeFileSync(join(desk, "game.txt"), (await downloaded(page, button(page, "Save the moves"))).bytes);
  assert.match(String(execFileSync(program, ["check", "swedish", "--moves", join(desk, "game.txt")])), /wins/);
});

for (const [width, viewport] of Object.entries({ wide: WIDE, phone: PHONE })) {
  onPage(`every view is accessible and fits: ${width}`, "?board=swedish&size=14in", async (page) => {
    for (const [view, ready] of [["Design", ".warning"], ["Play", ".piece"], ["Check a file", "#drop"]]) {
      await page.getByRole("link", { name: view }).click();
      await page.locator(ready).first().waitFor();
      await shoot(page, `${width}-${view.split(" ")[0].toLowerCase()}`, true);
      await page.evaluate(() => document.querySelectorAll("details").forEach((fold) => (fold.open = true)));
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() => window.axe.run());
      assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), []);
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), view);
    }
  }, viewport);
}
