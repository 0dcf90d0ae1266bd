/** Steps, algorithm sheets and scrambles. */

import assert from "node:assert/strict";
import { link } from "./site.js";
import { button, complains, field, holds, says, verdict, visit } from "./visit.js";

const CROSS = link("perm", { puzzle: "3x3x3", position: "U R U' R' F" });
visit("a step is solved, and its other solutions can be followed", CROSS, async (page) => {
  await verdict(page, "5 moves");
  await field(page, "Solve as far as").selectOption("cross");
  await button(page, "Solve").click();
  await verdict(page, "1 move");
  await button(page, "More solutions").click();
  await page
    .locator(".others")
    .getByRole("button", { name: /3 moves/ })
    .first()
    .click();
  await says(page, "Step 0 of 3");
  await says(page, "A shorter solution has 1 move");
});

visit("a sheet has a picture and an algorithm for each case", "#perm", async (page) => {
  await field(page, "Algorithms").check();
  await field(page, "Algorithm set").selectOption("EOLL");
  await button(page, "Find algorithms").click();
  await verdict(page, "3 cases");
  const cases = page.locator(".cases li");
  const lengths = await cases.locator(".type").allTextContents();
  assert.deepEqual(
    lengths
      .map((text) => Number.parseInt(text, 10))
      .sort((a, b) => a - b)
      .slice(0, 2),
    [6, 6],
  );
  // The centre and the four edges, wherever their white stickers face.
  assert.equal(await cases.first().locator('rect[data-choice="U"]').count(), 5);
  await button(page, "Open case 1").click();
  await says(page, "Proved shortest");
});

visit(
  "scrambles are moves, and a link repeats them",
  link("perm", { puzzle: "2x2x2", mode: "scrambles" }),
  async (page) => {
    await button(page, "New scrambles").click();
    const scrambles = page.locator(".scrambles code");
    await scrambles.nth(4).waitFor();
    const drawn = await scrambles.allTextContents();
    await page.waitForURL(/seed=/);
    await page.reload();
    await scrambles.nth(4).waitFor();
    assert.deepEqual(await scrambles.allTextContents(), drawn);
    await button(page, "Open scramble 1").click();
    await holds(page, "Position", drawn[0]);
    await says(page, "Proved shortest");
    await button(page, "Scramble").click();
    await says(page, "Set up a position");
    assert.match(await field(page, "Position").inputValue(), /^([URF][2']? ?){4,}$/);
  },
);

const PYRAMINXES = link("perm", { puzzle: "pyraminx", mode: "scrambles", seed: "4", count: "2" });
visit("a scramble of a puzzle that is no cube has a picture too", PYRAMINXES, async (page) => {
  await button(page, "Open scramble 2").locator("twisty-player").waitFor();
  await button(page, "Open scramble 2").click();
  await says(page, "Proved shortest");
});

const SLIP = [..."URFDLB"]
  .map((face) => face.repeat(9))
  .join("")
  .replace(/B$/, "U");
visit(
  "in Chinese too, a wrong sticker is named",
  link("perm", { puzzle: "3x3x3", position: SLIP }),
  (page) => complains(page, "局面", /第 54 个色块/),
  { locale: "zh-CN" },
);
