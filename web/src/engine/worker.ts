/** Runs the library. The first message is the compiled module, and the rest are requests. */

import init, { ask } from "../../generated/fewest_wasm";

let started: Promise<unknown> | undefined;

addEventListener("message", async ({ data }: MessageEvent<WebAssembly.Module | string>) => {
  if (typeof data !== "string") {
    started = init({ module_or_path: data });
    return;
  }
  try {
    await started;
    postMessage(ask(data));
  } catch (error) {
    postMessage(JSON.stringify({ crash: String(error) }));
  }
});
