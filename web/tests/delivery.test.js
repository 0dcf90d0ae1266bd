/** How the page gets to a device, and stays there. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { DIST, link } from "./site.js";
import { button, says, site, verdict } from "./visit.js";

const MOST_FIRST_BYTES = 1_500_000;
const INSTALLS = { serviceWorkers: "allow" };

const kept = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);

test("a first visit fetches under 1.5 MB with gzip, and nothing of cubing.js", async (context) => {
  site.served.clear();
  const { page, close } = await site.open("", INSTALLS);
  context.after(close);
  await verdict(page, "4 presses");
  await kept(page);
  const files = [...site.served].map((path) => readFileSync(path));
  const bytes = files.reduce((sum, file) => sum + gzipSync(file).length, 0);
  context.diagnostic(`${bytes} bytes with gzip`);
  assert.ok(bytes < MOST_FIRST_BYTES, `${bytes} bytes`);
  assert.ok([...site.served].some((path) => path.endsWith(".wasm")));
  assert.ok(!files.some((file) => file.includes("experimentalModel")));
});

test("it can be installed, and then works offline", async (context) => {
  const { page, faults, close } = await site.open("", INSTALLS);
  context.after(close);
  await kept(page);
  const protocol = await page.context().newCDPSession(page);
  const { installabilityErrors } = await protocol.send("Page.getInstallabilityErrors");
  const obstacles = installabilityErrors.map(({ errorId }) => errorId);
  assert.deepEqual(
    obstacles.filter((one) => one !== "in-incognito"),
    [],
  );

  await page.evaluate(() => dispatchEvent(new Event("appinstalled")));
  const [, lazy] = readFileSync(join(DIST, "service-worker.js"), "utf8").match(/LAZY = (.*);/);
  const last = JSON.parse(lazy).at(-1);
  while (!(await page.evaluate((path) => caches.match(path).then(Boolean), last)));
  site.refuses = () => true;
  context.after(() => (site.refuses = () => false));
  await page.goto("about:blank");
  await page.goto(site.home + link("perm", { puzzle: "skewb", position: "R U" }));
  await verdict(page, "2 moves");
  await page.locator(".twisty twisty-player").waitFor();
  assert.deepEqual(
    faults.filter((fault) => !/script|fetch/i.test(fault)),
    [],
  );
});

test("a failed download of the engine can be tried again", async (context) => {
  site.refuses = (path) => path.endsWith(".wasm");
  context.after(() => (site.refuses = () => false));
  const { page, close } = await site.open("#lights?v=1&game=flip");
  context.after(close);
  await says(page, "could not be downloaded");
  site.refuses = () => false;
  await button(page, "Try again").click();
  await page.getByRole("button", { name: /^Row 4, column 4/ }).waitFor();
});

test("the site says where the source of cubing.js is, and credits the rest", () => {
  const text = readFileSync(join(DIST, "licences.txt"), "utf8");
  for (const due of [
    /Mozilla Public License/,
    /github.com\/cubing\/cubing.js/,
    /three/,
    /preact/,
  ]) {
    assert.match(text, due);
  }
});
