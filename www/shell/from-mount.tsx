import { useEffect, useRef, useState } from "preact/hooks";
import type { View } from "../shared/view.js";
import { useDrops } from "./drops.js";

/** Makes a component of a view that builds its own elements. */
export function fromMount({ mount }: { mount(root: HTMLElement): Promise<View> }) {
  return function Mounted({ active }: { active: boolean }) {
    const root = useRef<HTMLDivElement>(null);
    const [{ view, error }, setResult] = useState<{ view?: View; error?: unknown }>({});
    if (error) throw error;
    useEffect(() => {
      mount(root.current as HTMLElement).then(
        (view) => setResult({ view }),
        (error) => setResult({ error }),
      );
    }, []);
    useEffect(() => view?.setShown(active), [view, active]);
    useDrops(active, (files) => {
      view?.open?.(files.map(({ file }) => file));
      return view?.open ? [] : files;
    });
    return <div ref={root} class="mounted" aria-busy={view ? undefined : true} />;
  };
}
