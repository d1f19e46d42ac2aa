import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";

import { PHONE, SMALL_PHONE, button, desk, downloaded, onPage, program, says, shoot, textFile } from "./harness.js";

const moves = (page) => page.locator("#moves li").count();

async function firstMoves(page) {
  await button(page, "C2, red").click();
  await button(page, "Move to E6").click();
  await says(page, "#last-move", "Green");
}

/** Opens a Swedish game in which yellow is a person, and these are the next player's next rolls. */
async function rig(page, lines, rolls, next = "yellow") {
  await says(page, "#status", /roll|think/);
  const game = { design: "board=swedish-jiffy", moves: ["players yellow green", ...lines].join("\n"), roll: null, rolls: { [next]: [...lines.filter((line) => line.startsWith(next)).map(() => 1), ...rolls] }, bots: ["green"], isUnderWay: true };
  await page.addInitScript((text) => sessionStorage.rigged || localStorage.setItem("boardwright-game", (sessionStorage.rigged = text)), JSON.stringify(game));
  await page.reload();
}

onPage("by keyboard against a bot, with undo", "?board=star#play", async (page) => {
  await says(page, "#status", "Red (you) to move");
  assert.equal(await page.locator(".movable").count(), 7);
  await button(page, "C2, red").press("Enter");
  assert.deepEqual(await page.locator(".target").evaluateAll((all) => all.map((hole) => hole.value)), ["E6", "E8"]);
  await shoot(page, "play");
  await button(page, "Move to E6").press("Enter");
  await says(page, "#last-move", "Green");
  await button(page, "Undo").click();
  await button(page, "C2, red").waitFor();
  assert.ok(await button(page, "Undo").isDisabled());
});

onPage("the bots finish a game that the referee accepts", "?board=star#play", async (page) => {
  await button(page, "Watch bots").click();
  await page.locator("#status").filter({ hasText: "wins!" }).waitFor({ timeout: 120_000 });
  writeFileSync(join(desk, "game.txt"), (await downloaded(page, button(page, "Save game"))).bytes);
  assert.match(String(execFileSync(program, ["check", "star", "--moves", join(desk, "game.txt")])), /wins/);
});

onPage("a game outlasts a reload, and is ended only if you agree", "?board=star#play", async (page) => {
  await firstMoves(page);
  await page.reload();
  await button(page, "E6, red").waitFor();
  const threats = [() => button(page, "New game").click(), () => page.getByLabel("Players", { exact: true }).selectOption("3"), () => page.locator("#chosen-game").selectOption({ label: "Swedish Checkers on the ring" })];
  for (const threaten of threats) {
    await threaten();
    await button(page, "Keep it").click();
    await page.locator(".movable").first().waitFor();
    await page.waitForFunction(() => document.getElementById("player-count").value === "2" && document.getElementById("chosen-game").value === "0");
    assert.equal(await moves(page), 2);
  }
  await page.getByLabel("Players", { exact: true }).selectOption("3");
  await button(page, "End it").click();
  await page.locator("#seats select").nth(2).waitFor();
  assert.equal(await moves(page), 0);
});

onPage("a new house rule waits for a new game", "?board=star#play", async (page) => {
  await firstMoves(page);
  await page.getByRole("link", { name: "Design" }).click();
  await page.getByText("House rules").click();
  await page.getByLabel("A full goal wins").click();
  await page.getByRole("link", { name: "Play" }).click();
  await says(page, "#play-notices", "goes on as it began");
  await button(page, "E6, red").waitFor();
  await button(page, "Start a new game").click();
  await button(page, "End it").click();
  await button(page, "C2, red").waitFor();
  assert.equal(await page.locator("#play-notices .problem").count(), 0);
});

onPage("a saved game opens on its own board, and a broken one says where", "?board=star#play", async (page) => {
  await says(page, "#status", "to move");
  await page.getByLabel("Open game").setInputFiles(textFile("ours.txt", "players yellow green\nyellow 6 home-1\n"));
  await button(page, /^1, yellow/).waitFor();
  assert.equal(await page.locator("#chosen-game :checked").innerText(), "Swedish Checkers");
  await page.getByLabel("Open game").setInputFiles(textFile("bad.txt", "players yellow green\nyellow 6 home-1\nyellow 6 home-9\n"));
  await says(page, "#open-problems", "Line 3");
});

onPage("the game is chosen, and its rules read, from here", "#play", async (page) => {
  await says(page, "#status", "to move");
  await page.locator("#chosen-game").selectOption({ label: "Swedish Checkers on the ring" });
  await page.locator(".space").nth(95).waitFor();
  await page.getByText("Rules", { exact: true }).click();
  await says(page, "#rules", "safe row");
  assert.equal(await page.locator(".space").count(), 96);
  assert.equal(await page.locator("#seats .disc").count(), 2);
});

onPage("every home marble can be picked, and undo keeps the roll", "?board=swedish-jiffy#play", async (page) => {
  await rig(page, [], [6]);
  await button(page, "Roll the die").click();
  await page.getByRole("img", { name: "The die shows 6" }).waitFor();
  assert.equal(await page.locator("#die .pip").count(), 6);
  assert.equal(await page.locator(".movable").count(), 3);
  await shoot(page, "swedish");
  for (const marble of ["YH1", "YH2", "YH3"]) {
    await button(page, `${marble}, yellow`).click();
    await page.locator(".target").click();
    await says(page, "#moves", "Yellow rolls 6");
    await button(page, "Undo").click();
    await says(page, "#status", "rolled a 6");
  }
});

onPage("undo stays put when roll becomes pass", "?board=swedish-jiffy#play", async (page) => {
  await rig(page, [], [3]);
  await says(page, "#status", "to roll");
  const before = await button(page, "Undo").boundingBox();
  await button(page, "Roll the die").click();
  await button(page, "Pass").waitFor();
  assert.deepEqual(await button(page, "Undo").boundingBox(), before);
}, PHONE);

onPage("a bot's capture stays in view", "?board=swedish-jiffy#play", async (page) => {
  const approach = [1, 6, 11, 16].flatMap((from) => ["green 2 pass", `yellow 5 ${from}-${from + 5}`]);
  await rig(page, ["yellow 1 home-1", ...approach, "green 2 pass", "yellow 4 21-25"], [1], "green");
  await says(page, "#status", "to roll");
  assert.match(await page.locator("#last-move").innerText(), /Green.*captures yellow/);
  assert.match(await page.locator("#moves").innerText(), /captures yellow/);
});

onPage("a failed request pauses the game, and it can go on", "?board=star#play", async (page) => {
  await button(page, "C2, red").click();
  await page.evaluate(() => {
    let requests = 0;
    window.hinder = (route) => {
      if (route === "game" && ++requests === 2) throw new Error("the bot's request is lost");
    };
  });
  await button(page, "Move to E6").click();
  await says(page, "#status", "paused");
  await button(page, "Try again").click();
  await says(page, "#last-move", "Green");
});

onPage("a refused design is played on the nearest board that works", "?board=swedish&size=5in#play", async (page) => {
  await says(page, "#play-notices", "nearest board");
  await button(page, "YH1, yellow").waitFor();
});

onPage("with no board there are no live buttons", "?board=nonsense#play", async (page) => {
  await says(page, "#status", "no board");
  assert.equal(await page.locator("#turn .buttons button:enabled").count(), 0);
});

for (const [name, { width, height }] of Object.entries({ phone: PHONE, small: SMALL_PHONE })) {
  for (const [way, viewport] of Object.entries({ upright: { width, height }, sideways: { width: height, height: width } })) {
    onPage(`the board and its buttons fit one screen: ${name}, ${way}`, "?board=swedish-jiffy#play", async (page) => {
      await rig(page, ["yellow 1 home-1", "green 1 home-25"], [3]);
      await button(page, "Roll the die").click();
      await says(page, "#status", "rolled a 3");
      // Playwright scrolls when it has to try a click again, as it does on a busy machine.
      await page.evaluate(() => scrollTo(0, 0));
      await shoot(page, `play-${name}-${way}`);
      for (const id of ["table", "status", "last-move", "die", "roll", "undo", "watch"]) {
        const box = await page.locator(`#${id}`).boundingBox();
        assert.ok(box.x >= 0 && box.y >= 0 && box.x + box.width <= viewport.width && box.y + box.height <= viewport.height, id);
      }
      assert.ok((await page.locator("#table").boundingBox()).width > 0.8 * width);
    }, viewport);
  }
}

onPage("an oblong board's holes fill a phone's width", "?board=swedish-jiffy&size=36x20in#play", async (page) => {
  await page.locator(".piece").first().waitFor();
  const lefts = await page.locator(".space").evaluateAll((all) => all.map((hole) => hole.getBoundingClientRect().left));
  assert.ok(Math.max(...lefts) - Math.min(...lefts) > 0.75 * PHONE.width);
  await shoot(page, "play-oblong");
}, PHONE);

onPage("the screen says why nothing moves, and why one rolls again", "?board=swedish-jiffy#play", async (page) => {
  await rig(page, [], [3]);
  await button(page, "Roll the die").dblclick();
  await says(page, "#last-move", /1 or a 6/);
  await says(page, "#status", "Nothing can move");
  assert.equal(await moves(page), 0);
  await page.getByLabel("Open game").setInputFiles(textFile("six.txt", "players yellow green\nyellow 6 home-1\n"));
  await button(page, "End it").click();
  await says(page, "#last-move", /again|another/);
  await button(page, "New game").click();
  await button(page, "End it").click();
  await page.waitForFunction(() => /\d/.test(document.getElementById("opening").textContent));
});

onPage("a chain is entered hop by hop, and a near miss takes the nearest hole", "?board=star#play", async (page) => {
  await says(page, "#status", "to move");
  await page.getByLabel("Open game").setInputFiles(textFile("chain.txt", "players red green\nD1-E6\nN1-M6\n"));
  await button(page, "E6, red").waitFor();
  await button(page, "B1, red").tap();
  await button(page, "Move to D1").tap();
  await says(page, "#status", "Jump on");
  await shoot(page, "chain");
  const { x, y, width, height } = await button(page, "Move to F6").boundingBox();
  await page.touchscreen.tap(x + width / 2, y + 1.3 * height);
  await says(page, "#last-move", "B1-D1-F6");
}, PHONE);

onPage("a roll in hand is saved with the game", "?board=swedish-jiffy#play", async (page) => {
  await rig(page, [], [6]);
  await button(page, "Roll the die").click();
  await says(page, "#status", "rolled a 6");
  const { bytes } = await downloaded(page, button(page, "Save game"));
  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await says(page, "#status", /to roll|think/);
  await page.getByLabel("Open game").setInputFiles(textFile("game.txt", bytes));
  await page.addLocatorHandler(button(page, "End it"), (end) => end.click());
  await says(page, "#status", "Yellow (you) rolled a 6");
});

onPage("within a chain, Undo takes back a hop, a second tap undoes nothing, and a barred hole is no move", "?board=star#play", async (page) => {
  await says(page, "#status", "to move");
  await page.getByLabel("Open game").setInputFiles(textFile("chain.txt", "players red green\nD1-E6\nN1-M6\n"));
  await button(page, "E6, red").waitFor();
  await button(page, "B1, red").tap();
  await button(page, "Move to D1").tap();
  await button(page, "Undo").tap();
  await says(page, "#status", "Now pick a hole");
  await button(page, "Move to D1").tap();
  const barred = await button(page, "F7, empty").boundingBox();
  await page.touchscreen.tap(barred.x + barred.width / 2, barred.y + barred.height / 2);
  await says(page, "#status", "Jump on");
  const stop = await button(page, "Stop here").boundingBox();
  for (const pause of [150, 300]) await page.touchscreen.tap(stop.x + 20, stop.y + 10).then(() => page.waitForTimeout(pause));
  assert.match(await page.locator("#moves li").first().innerText(), /B1-D1 *$/);
  assert.equal(await moves(page), 3);
}, PHONE);

onPage("the prompt tells of the centre, in full", "?board=wahoo#play", async (page) => {
  await says(page, "#status", /roll|think/);
  await page.addLocatorHandler(button(page, "End it"), (end) => end.click());
  await page.getByLabel("Open game").setInputFiles(textFile("ours.txt", "board wahoo cross\nplayers blue red\nblue 6 home-43\nroll 6\n"));
  await says(page, "#status", "into the centre");
  assert.ok(await page.locator(".standing").evaluate((box) => box.scrollHeight <= box.clientHeight));
  await shoot(page, "play-centre");
}, SMALL_PHONE);
