/** The address holds the puzzle: `#lights?v=1&game=flip&board=…`. */

import { useEffect, useState } from "preact/hooks";

export const VIEWS = ["lights", "perm", "cards"] as const;
export type ViewName = (typeof VIEWS)[number];

const VERSION = "1";
/** Safari refuses a page that rewrites its address many times a second. */
const WRITE_DELAY_MS = 300;

export interface Address {
  view: ViewName;
  fields: URLSearchParams;
  /** Whether a later version of the page wrote the link. Its fields are then left unread. */
  isNewer: boolean;
}

export function readAddress(): Address {
  const [name, ...query] = location.hash.slice(1).split("?");
  const view = VIEWS.find((view) => view === name);
  const fields = new URLSearchParams(view ? query.join("?") : "");
  const isNewer = (fields.get("v") ?? VERSION) !== VERSION;
  return { view: view ?? "lights", fields: isNewer ? new URLSearchParams() : fields, isNewer };
}

/** The address of each view as it was last seen, so that a change of tab loses nothing. */
export const lastAddress: Record<ViewName, string> = {
  lights: "#lights",
  perm: "#perm",
  cards: "#cards",
};

/** The text of a view's fields, by name. */
export type Fields<Name extends string> = Record<Name, string>;
export type Change<F> = (change: Partial<F> | ((old: F) => Partial<F>)) => void;

/** A view's fields: those of the link over `blank`, or with no link the `example`. */
export function useFields<F extends Fields<string>>(
  view: ViewName,
  blank: F,
  example: Partial<F>,
): [F, Change<F>] {
  const [fields, setFields] = useState<F>(() => {
    const linked = readAddress().fields;
    const given = [...linked].filter(([name]) => Object.hasOwn(blank, name));
    return { ...blank, ...(linked.size > 0 ? Object.fromEntries(given) : example) };
  });
  const changed = Object.entries(fields).filter(([name, value]) => value !== blank[name]);
  const query = new URLSearchParams([["v", VERSION], ...changed]).toString();
  // These three are safe in a fragment, and boards are full of them.
  const address = `#${view}?${query.replace(/%2F|%3A|%2C/g, decodeURIComponent)}`;
  lastAddress[view] = address;
  useEffect(() => {
    const timer = setTimeout(() => history.replaceState(null, "", address), WRITE_DELAY_MS);
    const forget = (): void => clearTimeout(timer);
    addEventListener("popstate", forget);
    return () => {
      forget();
      removeEventListener("popstate", forget);
    };
  }, [address]);
  const change: Change<F> = (change) =>
    setFields((old) => ({ ...old, ...(typeof change === "function" ? change(old) : change) }));
  return [fields, change];
}

/** The items of a field that holds a list. */
export function items(list: string): string[] {
  return list.split(",").filter((item) => item !== "");
}
