import { useEffect, useRef, useState } from "preact/hooks";
import type { View } from "../shared/view.js";
import { mount } from "./view.js";

/** The scene builds its own elements, inside this one. */
export default function PlayView({ active }: { active: boolean }) {
  const root = useRef<HTMLDivElement>(null);
  const [{ view, error }, setResult] = useState<{ view?: View; error?: unknown }>({});
  useEffect(() => {
    mount(root.current as HTMLElement).then(
      (view) => setResult({ view }),
      (error) => setResult({ error }),
    );
  }, []);
  useEffect(() => view?.setShown(active), [view, active]);
  if (error) throw error;
  return <div ref={root} class="mounted" aria-busy={view ? undefined : true} />;
}
