// Nothing that was typed or played is lost.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { button, downloaded, dropFile, home, idle, onPage, says, shoot, textFile } from "./harness.js";

const visit = (page, name) => page.getByRole("link", { name }).click();
const card = (page, name) => page.locator("#choose").getByText(name, { exact: true }).click();
const OWN_TRACK = readFileSync("docs/five-wide-cross.toml", "utf8");

async function move(page, from, to) {
  await button(page, new RegExp(`^${from}, `)).click();
  await button(page, `Move to ${to}`).click();
}

onPage("what a card sets aside is named, and Undo brings it back after a reload", "?board=star&size=20in&material=wood&back=swedish", async (page) => {
  await says(page, "#summary", "on the back");
  const before = await page.locator("#summary").innerText();
  await card(page, "Paper");
  await says(page, "#summary", "on paper");
  await says(page, "#notice", /Set aside: .*Solid wood.*On the back/);
  await shoot(page, "set-aside");
  await page.reload();
  await button(page, "Undo").click();
  await says(page, "#summary", before);
});

onPage("a page limit comes back when the size that ousted it is deleted", "?board=star-jiffy&pages=4", async (page) => {
  await says(page, "#page-count", "4 pages");
  await page.getByLabel("Board size").pressSequentially("2");
  await page.waitForURL(/size=2/);
  await page.getByLabel("Board size").press("Backspace");
  await page.waitForURL(/pages=4/);
});

onPage("a dropped track outlasts another card and another board's game", "", async (page) => {
  await says(page, "#page-count", "6 pages");
  await dropFile(page, "ours.toml", OWN_TRACK);
  await says(page, "#summary", "88 holes");
  await card(page, "Chinese Checkers");
  await says(page, "#summary", "121");
  await button(page, "Bring it back").click();
  await says(page, "#summary", "88 holes");
  await visit(page, "Play");
  await says(page, "#status", /roll|think/);
  const saved = await downloaded(page, button(page, "Save game"));
  await page.evaluate(() => localStorage.clear());
  await page.goto(page.url().replace(/\?.*/, "?board=star#play"));
  await says(page, "#status", "to move");
  await page.getByLabel("Open game").setInputFiles(textFile("game.txt", saved.bytes));
  await page.waitForFunction(() => document.querySelectorAll(".space").length === 88);
  await visit(page, "Design");
  await says(page, "#summary", "121");
});

onPage("a saved game comes back with its board, its people and its rules", "?board=star#play", async (page) => {
  await says(page, "#status", "to move");
  await page.getByLabel("Open game").setInputFiles(textFile("ours.txt", "board swedish ring\nbots none\nplayers yellow green\nyellow 2 pass\n"));
  await says(page, "#status", "Green to roll");
  assert.equal(await page.locator(".space").count(), 96);
  assert.equal(await page.locator("#seat-green").inputValue(), "Person");
  assert.match(await page.locator("#rules").textContent(), /safe row/);
  assert.match(String((await downloaded(page, button(page, "Save game"))).bytes), /^board swedish ring$.*^bots none$/ms);
});

onPage("seats stay people's after a visit to the design", "?board=star#play", async (page) => {
  await page.locator("#seat-green").selectOption("Person");
  await says(page, "#status", /^Red to move/);
  await visit(page, "Design");
  await page.getByLabel("Board size").fill("18in");
  await says(page, "#summary", "18 in");
  await visit(page, "Play");
  await move(page, "D2", "E6");
  await says(page, "#status", "Green to move");
});

onPage("an older tab takes up the kept game", "?board=star#play", async (page) => {
  await page.locator("#seat-green").selectOption("Person");
  await says(page, "#status", /^Red to move/);
  await page.evaluate(() => {
    const game = JSON.parse(localStorage["boardwright-game"]);
    localStorage["boardwright-game"] = JSON.stringify({ ...game, moves: `${game.moves}red D1-E5\n`, isUnderWay: true });
  });
  await move(page, "D2", "E6");
  await button(page, "E5, red").waitFor();
  assert.equal(await page.locator("#moves li").count(), 1);
});

onPage("bots take over only when asked, stop when told, and a finished game is kept", "?board=star&layout=small#play", async (page) => {
  await page.locator(".movable").last().click();
  await page.locator(".target").last().dblclick();
  await says(page, "#last-move", "Green");
  await button(page, "Watch bots").click();
  await button(page, "Let them play").click();
  await button(page, /^Stop$/).click();
  await says(page, "#status", "(you) to move");
  await visit(page, "Design");
  await card(page, "Swedish Checkers");
  await visit(page, "Play");
  await button(page, "Watch bots").click();
  await button(page, "Let them play").click();
  await page.locator("#status").filter({ hasText: "wins!" }).waitFor({ timeout: 120_000 });
  await page.reload();
  await says(page, "#status", "wins!");
});

onPage("a new game is of the game in hand, wherever the design is", "?board=swedish#play", async (page) => {
  await page.locator("#seat-green").selectOption("Person");
  await idle(page);
  await page.goto(`${home}#play`);
  await page.getByLabel("Players", { exact: true }).selectOption("3");
  await page.addLocatorHandler(button(page, "End it"), (end) => end.click());
  await page.locator("#seats select").nth(2).waitFor();
  assert.equal(await page.locator(".space").count(), 80);
  await page.goto(`${home}?board=wahoo#play`);
  await says(page, "#play-notices", "goes on as it began");
  assert.equal(await page.locator("#seats select").count(), 3);
});

onPage("bots play on in two tabs, and Stop stops a table of them", "?board=star#play", async (page) => {
  await says(page, "#status", "to move");
  const other = await page.context().newPage();
  await other.goto(`${home}?board=star&size=18in#play`);
  await says(other, "#status", "to move");
  await page.locator("#seat-red").selectOption("Bot");
  await other.locator("#moves li").nth(3).waitFor();
  await other.close();
  await button(page, /^Stop$/).click();
  await says(page, "#status", "stopped");
  const count = await page.locator("#moves li").count();
  await page.waitForTimeout(1600);
  assert.equal(await page.locator("#moves li").count(), count);
});
