import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PHONE, button, desk, downloaded, dropFile, idle, made, onPage, says, shoot } from "./harness.js";

const hole = (page, name) => page.locator(`#track-editor [data-name="${name}"]`);
const tool = (page, name) => page.locator("#track-tools label").filter({ hasText: name }).click();
const open = async (page) => {
  await button(page, "Copy an old board").click();
  await hole(page, "1").waitFor();
};

// Each answer of the library draws the holes anew, so one is found and measured in a single step.
async function middle(page, name) {
  const measured = await page.waitForFunction((name) => {
    const box = document.querySelector(`#track-editor [data-name="${name}"]`)?.getBoundingClientRect();
    return box && [box.x + box.width / 2, box.y + box.height / 2];
  }, name);
  return measured.jsonValue();
}

async function use(page) {
  await idle(page);
  await button(page, "Use this track").click();
  await page.locator("#track-editor").waitFor({ state: "hidden" });
  return new URL(page.url()).searchParams;
}

onPage("a photo becomes a board of its real size, with no coordinates typed", "", async (page) => {
  await open(page);
  await dropFile(page, "old.jpg", readFileSync("docs/old-board.jpg"), "#track-editor");
  await says(page, "#track-notes", "Found 4 seats");
  assert.match(await page.locator("#track-editor image").getAttribute("href"), /^data:image\/jpeg/);
  await says(page, "#track-span", /from hole \d+ to hole \d+/);
  await page.locator("#track-measured").fill("14");
  await says(page, "#track-pitch", "unit");
  await page.locator("#track-measured").fill("42 cm");
  await says(page, "#track-pitch", "it is 420 mm");
  await shoot(page, "track-photo");
  assert.ok((await use(page)).has("pitch"));
  await page.getByText("Marbles", { exact: true }).click();
  await says(page, "#summary", /on your own track.*marbles/);
  await page.reload();
  await open(page);
  await says(page, "#track-pitch", "it is 420 mm");
  assert.match(await page.locator("#track-editor image").getAttribute("href"), /^data:image\/jpeg/);
  await button(page, "Finish later").click();
  const saved = await downloaded(page, button(page, "Save design"));
  writeFileSync(join(desk, "copy.toml"), saved.bytes);
  assert.ok(made("copy-drill.pdf", "copy.toml").length > 0);
});

onPage("a problem is ringed on its holes, and neither it nor a reload clears the work", "?board=wahoo-jiffy", async (page) => {
  await open(page);
  await tool(page, "Remove");
  const third = await middle(page, "17");
  await page.mouse.click(...third);
  await says(page, "#track-problems", "gap in the way: holes 2 and 3");
  assert.equal(await page.locator(".faulty").count(), 2);
  await page.mouse.click(...(await middle(page, "G4")));
  await says(page, "#track-problems", "shorter than the home");
  assert.ok(await button(page, "Use this track").isDisabled());
  await page.locator("#track-editor .undo").click();
  await says(page, "#track-problems", "gap in the way");
  await page.reload();
  await open(page);
  await says(page, "#track-problems", "gap in the way");
  await tool(page, "Way hole");
  await page.mouse.click(third[0] + 3, third[1] - 2);
  await hole(page, "56").waitFor();
  await use(page);
  await says(page, "#summary", /^Wahoo, on paper/);
});

onPage("holes are dragged and marked by touch", "?board=swedish-jiffy", async (page) => {
  await open(page);
  const [[x, y], [nextX]] = [await middle(page, "YH2"), await middle(page, "YH1")];
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(nextX + 1, y - (nextX - x) + 1, { steps: 4 });
  await page.mouse.up();
  await idle(page);
  await tool(page, "Remove");
  const [before, [swipeX, swipeY]] = [page.url(), await middle(page, "3")];
  const screen = await page.context().newCDPSession(page);
  for (const [type, touchPoints] of [["touchStart", [{ x: swipeX, y: swipeY }]], ["touchMove", [{ x: swipeX, y: swipeY + 40 }]], ["touchEnd", []]]) {
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
  await idle(page);
  assert.equal(page.url(), before);
  await tool(page, "Entry");
  await page.touchscreen.tap(...(await middle(page, "14")));
  await page.waitForFunction(() => document.querySelector('[data-name="1"]').getAttribute("cy") === "5");
  await shoot(page, "track-phone");
  const track = (await use(page)).get("track");
  assert.match(track, /way = \[\[-1,-5\], \[-1,-4\]/);
  assert.match(track, /home = \[\[-5,-6\], \[-5,-5\], \[-6,-5\]\]/);
}, PHONE);

onPage("the whole editor works from the keyboard", "?board=wahoo", async (page) => {
  await open(page);
  const press = async (keys) => {
    await page.locator("#track-editor svg").focus();
    for (const key of keys.split(" ")) await page.keyboard.press(key).then(() => idle(page));
  };
  // Back from hole 1 lies the centre, and before that the last hole of blue's home.
  await press("p p Enter ArrowLeft ArrowLeft Enter Control+z Control+Shift+z");
  await tool(page, "Shortcut");
  await press("n n n n n n Enter");
  await tool(page, "Direction");
  await press("p p p Enter");
  await says(page, "#track-status", "already");
  const track = (await use(page)).get("track");
  assert.match(track, /\[-7,-6\]\]\ncentre = true\nshortcuts = \[\[-2,-2\], \[-2,-3\]\]/);
});
