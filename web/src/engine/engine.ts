/** The library in a worker, behind promises. */

import wasmAddress from "../../generated/fewest_wasm_bg.wasm?url";
import type { Answer, Input, Progress, Refusal, Topic } from "./questions";

/** A phone's browser closes a tab that takes much more than the smaller figure. */
const MEGABYTES = matchMedia("(pointer: coarse)").matches ? 256 : 1024;

type Message =
  { progress: Progress } | { answer: never } | { refusal: Refusal } | { crash: string };

interface Job {
  request: string;
  resolve(answer: never): void;
  reject(error: Error): void;
  onProgress?(progress: Progress): void;
}

export class Refused extends Error {
  constructor(readonly refusal: Refusal) {
    super(refusal.en);
  }
}

/** What to tell the user about a rejected question. All but bad input has the field `engine`. */
export function refusalOf(error: unknown): Refusal {
  if (error instanceof Refused) return error.refusal;
  const detail = error instanceof Error ? error.message : String(error);
  return { field: "engine", en: `The solver failed: ${detail}`, zh: `求解器出错：${detail}` };
}

let compiled: Promise<WebAssembly.Module> | undefined;

/** Not the streaming call, which fails on a server that does not know the file's type. */
async function compile(): Promise<WebAssembly.Module> {
  const response = await fetch(wasmAddress);
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

/** Answers its questions in order, in a worker that starts when it is first needed. */
export class Engine {
  private worker: Worker | undefined;
  private jobs: Job[] = [];

  async ask<T extends Topic>(
    topic: T,
    input: Input<T>,
    seconds = 10,
    onProgress?: (progress: Progress) => void,
  ): Promise<Answer<T>> {
    const [engine, ask] = topic.split(" ");
    const question = { engine, ask, ...input };
    const request = JSON.stringify({ question, seconds, megabytes: MEGABYTES });
    return new Promise((resolve, reject) => {
      if (this.jobs.push({ request, resolve, reject, onProgress }) === 1) void this.send();
    });
  }

  /** Drops the open questions. A busy worker reads no messages, so it is ended, tables and all. */
  cancel(): void {
    if (this.jobs.length === 0) return;
    this.close();
    for (const job of this.jobs.splice(0)) job.reject(new Error("cancelled"));
  }

  /** Gives the worker's memory back. */
  close(): void {
    this.worker?.terminate();
    this.worker = undefined;
  }

  private async send(): Promise<void> {
    const job = this.jobs[0];
    if (!job) return;
    try {
      compiled ??= compile();
      const module = await compiled;
      if (job !== this.jobs[0]) return;
      this.worker ??= this.start(module);
      this.worker.postMessage(job.request);
    } catch (error) {
      compiled = undefined;
      if (job === this.jobs[0]) this.receive({ crash: String(error) });
    }
  }

  private start(module: WebAssembly.Module): Worker {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    const receive = (message: Message): void => {
      if (worker === this.worker) this.receive(message);
    };
    worker.onmessage = ({ data }: MessageEvent<string>) => receive(JSON.parse(data));
    worker.onerror = ({ message }) => receive({ crash: message ?? "the worker did not start" });
    worker.postMessage(module);
    return worker;
  }

  private receive(message: Message): void {
    if ("progress" in message) {
      this.jobs[0]?.onProgress?.(message.progress);
      return;
    }
    const job = this.jobs.shift();
    if ("answer" in message) job?.resolve(message.answer);
    else if ("refusal" in message) job?.reject(new Refused(message.refusal));
    else {
      this.close();
      job?.reject(new Error(message.crash));
    }
    void this.send();
  }
}

/** Reads and draws what the user enters. It takes no searches, so it always answers soon. */
export const reader: Engine = new Engine();

export function randomSeed(): number {
  return Math.floor(Math.random() * 2 ** 32);
}
