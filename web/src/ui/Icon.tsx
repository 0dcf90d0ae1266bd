import type { VNode } from "preact";

const PATHS = {
  link: "M10 14l4-4M8 11l-2.5 2.5a3.5 3.5 0 0 0 5 5L13 16M11 8l2.5-2.5a3.5 3.5 0 0 1 5 5L16 13",
  copy: "M9 9h10v11H9zM5 15V4h10",
  sun: "M12 8a4 4 0 1 0 0 8 4 4 0 0 0 0-8M12 2v2M12 20v2M2 12h2M20 12h2M5 5l1 1M18 18l1 1M5 19l1-1M18 6l1-1",
  moon: "M20 14A8 8 0 1 1 10 4a7 7 0 0 0 10 10",
  check: "M5 13l4 4L19 7",
  cross: "M6 6l12 12M18 6L6 18",
  open: "M5 12h.1M12 12h.1M19 12h.1",
  first: "M6 6v12M18 6l-8 6 8 6z",
  back: "M15 6l-6 6 6 6",
  forward: "M9 6l6 6-6 6",
  last: "M18 6v12M6 6l8 6-8 6z",
  play: "M8 5l11 7-11 7z",
  pause: "M9 6v12M15 6v12",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
