// Seeded random steps over the whole Design screen. SEEDS and STEPS choose which, and how many.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";

import { button, desk, downloaded, dropFile, filesIn, idle, onPage, program, says, textFile, unzipped } from "./harness.js";

const TYPED = {
  title: ["Grandpa’s", "Åsa & Bo", ""],
  inscription: ["For {name}", "2027", ""],
  size: ["20in", "450mm", "18", ""],
  pitch: ["28mm", ""],
  piece: ["14mm", "penny", ""],
  tool: ["3mm", ""],
  bed: ["600x600mm", ""],
  kerf: ["0.2mm", ""],
  clearance: ["0.3mm", ""],
  pages: ["4", ""],
  names: ["Emma\nAli", ""],
};
const CHOSEN = { material: ["wood", "laser", "paper", "plywood"], method: ["hand", "router", "laser", "printer"], paper: ["a4", "letter"] };

function chance(seed) {
  return (items) => items[(seed = (seed * 48271) % 2147483647) % items.length];
}

/** Each gives the settings that it means to change, or null if it may bring back any design. */
function steps(page, pick) {
  const field = async (choices, use) => {
    const name = pick(Object.keys(choices));
    const control = page.locator(`#set-${name}`);
    await page.evaluate(() => document.querySelectorAll("#adjust details").forEach((fold) => (fold.open = true)));
    if (await control.isVisible()) await use(control, pick(choices[name]));
    return { names: ["list"], method: ["method", "machine"] }[name] ?? [name];
  };
  const press = async (locator) => (await locator.isVisible()) && (await locator.isEnabled()) && locator.click();
  const type = () => field(TYPED, (control, value) => control.fill(value).then(() => control.blur()));
  const card = () => page.locator("#pictures .card").nth(pick([0, 1, 2, 3, 4, 5])).click().then(() => []);
  return {
    card,
    "another card": card,
    type,
    "type more": type,
    choose: () => field(CHOSEN, (control, value) => control.selectOption(value)),
    font: async () => {
      await page.getByLabel("Choose a TTF or OTF file").setInputFiles("src/font/Lato-Bold.ttf");
      await page.waitForURL(/font=/);
      return ["font"];
    },
    editor: async () => {
      await button(page, "Copy an old board").click();
      await idle(page);
      await page.locator("#track-tools label").filter({ hasText: pick(["Shortcut", "Shortcut", "Entry", "Remove"]) }).click();
      await page.locator(`#track-editor [data-name="${pick([2, 3, 4])}"]`).click({ force: true });
      await button(page, "Finish later").click();
      return ["layout"];
    },
    fix: () => press(page.locator("#view-design .error button:not(:has-text('Show me'))").first()).then(() => null),
    undo: () => press(page.locator("#preview .undo")).then(() => null),
    redo: () => press(page.locator("#preview .redo")).then(() => null),
    reload: () => page.reload().then(() => []),
    back: async () => {
      if (await page.evaluate(() => navigation.currentEntry.index > 0)) await page.goBack();
      return null;
    },
  };
}

/** Gives the saved design to the command line, which has to say and write what the page does. */
async function assertSavedAndMadeAlike(page) {
  const { name, bytes } = await downloaded(page, button(page, "Save design"));
  const folder = name.endsWith(".zip") ? unzipped(bytes).folder : mkdtempSync(join(desk, "saved-"));
  if (!name.endsWith(".zip")) writeFileSync(join(folder, name), bytes);
  const saved = [...filesIn(folder).keys()];
  const list = saved.filter((path) => path.endsWith(".csv")).flatMap((path) => ["--names", path]);
  const said = String(execFileSync(program, ["make", saved.find((path) => path.endsWith(".toml")), ...list, "-o", "kit"], { cwd: folder, stdio: "pipe" }));
  if (list.length === 0) assert.equal(await page.locator("#summary").innerText(), `${said.split("\n")[0]}.`);
  const [kit, made] = [unzipped((await downloaded(page, button(page, "Whole kit"))).bytes).files, filesIn(join(folder, "kit"))];
  assert.deepEqual([...kit.keys()], [...made.keys()].filter((path) => !path.startsWith(".")));
  for (const [path, bytes] of kit) assert.ok(bytes.equals(made.get(path)), path);
}

const settingsOf = (page) => [...new URL(page.url()).searchParams.keys()].filter((name) => name !== "game");

for (const seed of (process.env.SEEDS ?? "11,29").split(",")) {
  onPage(`the preview, the address, the saved file and the kit agree: seed ${seed}`, "?board=star-jiffy", async (page) => {
    const pick = chance(Number(seed) * 7919);
    const [all, taken, checked] = [steps(page, pick), [], new Set()];
    const other = await page.context().newPage();
    await idle(page);
    while (taken.length < Number(process.env.STEPS ?? 16)) {
      const [name, before] = [pick(Object.keys(all)), settingsOf(page)];
      const meant = await all[name]();
      await idle(page);
      taken.push(`${name}: ${page.url().split("?")[1]?.slice(0, 200)}`);
      const gone = before.filter((setting) => meant && !meant.includes(setting) && !settingsOf(page).includes(setting));
      if (gone.length > 0) assert.match(await page.locator("#notice").innerText(), /Set aside/, taken.join("\n"));
      // A refusal is shown only once the typing has stopped.
      if (/type/.test(name)) await page.waitForTimeout(650).then(() => idle(page));
      if (checked.has(page.url()) || (await button(page, "Whole kit").isDisabled())) continue;
      checked.add(page.url());
      await other.goto(page.url());
      await idle(other);
      assert.equal(await other.locator("#summary").innerText(), await page.locator("#summary").innerText(), taken.join("\n"));
      await page.bringToFront();
      await assertSavedAndMadeAlike(page).catch((error) => assert.fail(`${error.message}\n${taken.join("\n")}`));
    }
    assert.ok(checked.size > 1, taken.join("\n"));
  });
}

onPage("the library's answers are of the types that the page declares", "", async (page) => {
  const answers = new Map();
  await page.exposeFunction("heard", (route, text) => answers.set(text, route));
  await page.goto(`${page.url()}?board=wahoo&paper=a4&method=router&bed=100x100mm`);
  await idle(page);
  await dropFile(page, "ours.toml", "extends = 'wahoo'\nsize = '14in'");
  await page.waitForURL(/name=ours/);
  await page.getByLabel("Load a CSV or text file").setInputFiles("tests/typed/names-unknown.csv");
  await page.getByText("Every sheet and format").click();
  await button(page, "drill as SVG").click();
  await button(page, "Copy an old board").click();
  await page.locator("#track-photo").setInputFiles("docs/old-board.jpg");
  await says(page, "#track-notes", "Found");
  await button(page, "Use this track").click();
  await page.getByRole("link", { name: "Play" }).click();
  await page.getByLabel("Open game").setInputFiles(textFile("ours.txt", "players yellow green\nyellow 6 home-1\n"));
  await says(page, "#moves", "Yellow");
  await button(page, "Roll the die").click();
  await page.getByRole("link", { name: "Check" }).click();
  await page.locator("#drawing").setInputFiles("tests/drawings/top-slipped.svg");
  await says(page, "#report", "Failed");

  // A report is the command line's JSON, of which the page reads only a part.
  const typed = ([text, route], index) => (route === "check" ? `const c${index} = ${text}; c${index} satisfies Replies["check"];` : `(${text}) satisfies Replies["${route}"];`);
  const routes = [...new Set(answers.values())].map((route) => `"${route}": 0`);
  const source = [`import type { Replies } from "${resolve("src/web/assets/replies.js")}";`, ...[...answers].map(typed), `({ ${routes} }) satisfies Record<keyof Replies, 0>;`];
  writeFileSync(join(desk, "answers.ts"), source.join("\n"));
  const options = ["--noEmit", "--strict", "--module", "esnext", "--moduleResolution", "bundler", "answers.ts"];
  const { status, stdout } = spawnSync(resolve("tests/browser/node_modules/.bin/tsc"), options, { cwd: desk, encoding: "utf8" });
  assert.equal(status, 0, stdout.slice(0, 3000));
});
