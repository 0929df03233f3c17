import type { Manifest, SliceResult } from "heelstrike/slice";

type Spans = Manifest["excluded"];

const inherited = new WeakMap<SliceResult, Spans>();

export function exclusionsOf(result: SliceResult): Spans {
  return inherited.get(result) ?? result.manifest.excluded;
}

/** An edit finds no hits, so it cannot tell why a sound is not one. What was known before holds. */
export function inheritReasons(edited: SliceResult, before: SliceResult): void {
  const known = exclusionsOf(before);
  const spans = edited.manifest.excluded.map((span) => {
    const { start, end } = span;
    const same = known.find(
      (old) => Math.min(old.end, end) - Math.max(old.start, start) > (end - start) / 2,
    );
    return { ...span, reason: same?.reason ?? span.reason };
  });
  inherited.set(edited, spans);
}
