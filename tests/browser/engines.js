// The one-file page's main path in Firefox and in WebKit, opened from disk. Playwright drives only
// its own builds of those, so this speaks WebDriver. Run it under xvfb-run, with SITE set.

import assert from "node:assert/strict";
import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { pathToFileURL } from "node:url";

const found = (command) => execSync(command, { encoding: "utf8" }).trim();
const ENGINES = {
  Firefox: ["geckodriver", { "moz:firefoxOptions": { binary: found("command -v firefox-esr"), args: ["-headless"], prefs: { "browser.download.dir": found("mktemp -d"), "browser.download.folderList": 2 } } }],
  WebKit: ["WebKitWebDriver", { "webkitgtk:browserOptions": { binary: found("ls /usr/lib/*/webkit2gtk-4.*/MiniBrowser | head -1"), args: ["--automation"] } }],
};

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  server.close();
  return port;
}

/** Runs in the page, and gives what it saw at each step. */
async function mainPath() {
  const one = (selector) => document.querySelector(selector);
  const until = async (what, look) => {
    for (let tries = 0; tries < 900 && !look(); tries++) await new Promise((resolve) => setTimeout(resolve, 100));
    if (!look()) throw new Error(`no ${what}: ${document.body.innerText.slice(0, 300)}`);
    return look();
  };
  const says = (selector, words) => until(words, () => one(selector)?.textContent.includes(words));
  const blobs = [];
  const create = URL.createObjectURL;
  URL.createObjectURL = (blob) => blobs.push(blob) && create(blob);
  HTMLAnchorElement.prototype.click = () => {};

  await says("#page-count", "6 pages");
  await until("picture", () => one("#sheet").naturalWidth > 0);
  one('[name="kind"][value="pegs"]').click();
  await says("#summary", "pegs");
  one("#download-main").click();
  const pdf = await until("PDF", () => blobs.find(({ type }) => type === "application/pdf"));

  location.hash = "check";
  const chosen = new DataTransfer();
  chosen.items.add(new File([pdf], "board.pdf"));
  one("#drawing").files = chosen.files;
  one("#drawing").dispatchEvent(new Event("change"));
  await says("#report", "Passed");

  location.hash = "play";
  (await until("piece", () => one('#table [value="D2"]:enabled'))).click();
  (await until("move", () => one('#table [value="E6"]:enabled'))).click();
  await says("#moves", "Green");
  return (await pdf.text()).slice(0, 5);
}

for (const [name, [driver, alwaysMatch]] of Object.entries(ENGINES)) {
  test(`design, download, check and play in ${name}`, async () => {
    const port = await freePort();
    const server = spawn(driver, [`--port=${port}`], { stdio: "ignore" });
    const send = async (method, path, body) => {
      const reply = await fetch(`http://127.0.0.1:${port}${path}`, { method, headers: { "content-type": "application/json" }, body: body && JSON.stringify(body) });
      const { value } = await reply.json();
      assert.ok(reply.ok, value?.message);
      return value;
    };
    try {
      for (let tries = 0; tries < 100 && !(await send("GET", "/status").catch(() => null)); tries++) await pause(100);
      const session = `/session/${(await send("POST", "/session", { capabilities: { alwaysMatch } })).sessionId}`;
      try {
        await send("POST", `${session}/timeouts`, { script: 240_000 });
        await send("POST", `${session}/url`, { url: pathToFileURL(process.env.SITE).href });
        const script = `(${mainPath})().catch(String).then(arguments[0])`;
        assert.equal(await send("POST", `${session}/execute/async`, { script, args: [] }), "%PDF-");
      } finally {
        await send("DELETE", session);
      }
    } finally {
      server.kill();
    }
  });
}
