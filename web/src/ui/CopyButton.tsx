import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useText } from "../text/context";
import { Icon, type IconName } from "./Icon";

const NOTICE_MS = 1500;

export function CopyButton(props: { icon: IconName; label: string; text(): string }): VNode {
  const t = useText();
  const [notice, setNotice] = useState<"copied" | "notCopied">();
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(props.text());
      setNotice("copied");
    } catch {
      setNotice("notCopied");
    }
    setTimeout(() => setNotice(undefined), NOTICE_MS);
  };
  return (
    <button type="button" class="quiet" onClick={copy}>
      <Icon name={notice === "copied" ? "check" : props.icon} />
      <span aria-live="polite">{notice ? t[notice] : props.label}</span>
    </button>
  );
}
