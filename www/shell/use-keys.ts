import { useLayoutEffect, useRef } from "preact/hooks";
import { isTyping } from "./keys.js";

/** Shortcuts by lower-case key, wherever the focus is but in a field that needs the key itself. */
export function useKeys(active: boolean, commands: Record<string, () => void>): void {
  const latest = useRef(commands);
  latest.current = commands;
  useLayoutEffect(() => {
    if (!active) return;
    const onKey = (event: KeyboardEvent) => {
      const command = latest.current[event.key.toLowerCase()];
      const isHeld = event.ctrlKey || event.metaKey || event.altKey || event.shiftKey;
      const takesArrows = (event.target as Element).matches?.("[type=range], [type=radio]");
      if (!command || isHeld || isTyping(event)) return;
      if (takesArrows && event.key.startsWith("Arrow")) return;
      event.preventDefault();
      command();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [active]);
}
