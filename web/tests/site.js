/** Serves the built site from a sub-path on loopback, and opens it in Chromium. */

import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const DIST = fileURLToPath(new URL("../dist", import.meta.url));
const PREFIX = "/some/sub/path/";
// The WebAssembly type is left out, as it is on some servers.
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const found = names.flatMap((name) => folders.map((at) => join(at, name))).find(existsSync);
  const path = process.env.CHROMIUM ?? found;
  if (!path) throw new Error("the tests need chromium on PATH, or its path in CHROMIUM");
  return path;
}

async function serve(request, response) {
  const { pathname } = new URL(request.url, "http://127.0.0.1");
  const file = join(DIST, pathname.slice(PREFIX.length) || "index.html");
  if (!pathname.startsWith(PREFIX) || !existsSync(file)) return response.writeHead(404).end();
  response.writeHead(200, { "content-type": TYPES[extname(file)] ?? "application/octet-stream" });
  response.end(await readFile(file));
}

export async function openSite() {
  if (!existsSync(DIST)) throw new Error("build the site first: npm --prefix web run build");
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ],
  });
  const server = createServer(serve);
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const home = `http://127.0.0.1:${server.address().port}${PREFIX}`;
  return {
    home,
    /** A page in a new profile. `faults` gathers its errors, dialogs and outside requests. */
    async open(fragment = "", options = {}) {
      const context = await browser.newContext({ locale: "en-GB", ...options });
      const page = await context.newPage();
      const faults = [];
      page.setDefaultTimeout(60_000);
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("console", (line) => line.type() === "error" && faults.push(line.text()));
      page.on("dialog", (dialog) => {
        faults.push(`dialog: ${dialog.message()}`);
        void dialog.dismiss();
      });
      await context.route(
        (url) => !url.href.startsWith(home),
        (route) => {
          faults.push(`request: ${route.request().url()}`);
          return route.abort();
        },
      );
      await page.goto(home + fragment);
      return { page, faults, close: () => context.close() };
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}

/** The fragment of a link to a view with these fields. */
export function link(view, fields) {
  return `#${view}?${new URLSearchParams({ v: "1", ...fields })}`;
}
