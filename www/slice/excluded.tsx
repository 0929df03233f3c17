import type { Manifest } from "heelstrike/slice";
import { DELETED, inOrder, keyOf } from "./cuts.js";
import { isCovered } from "./keep-edits.js";
import type { Take } from "./take.js";

/** The sound that is in no clip. The rarest reason is first, or a cough is lost among the tails. */
export function Excluded({ take }: { take: Take }) {
  const excluded = excludedFrom(take);
  const groups = [...new Set(excluded.map(({ reason }) => reason))]
    .map((reason) => ({ reason, spans: excluded.filter((span) => span.reason === reason) }))
    .sort((a, b) => a.spans.length - b.spans.length);
  return (
    <section class="grow">
      <h2>Excluded</h2>
      <ul id="slice-excluded" class="notes" aria-label="Excluded">
        {groups.length === 0 && take.cuts.value && <li>Nothing was left out.</li>}
        {groups.map(({ reason, spans }) => (
          <li key={reason}>
            <b>{reason}</b>
            {spans
              .map(({ start, end }) => `${start.toFixed(2)}\u2060–\u2060${end.toFixed(2)}`)
              .join(", ")}
            {"\u00a0s"}
          </li>
        ))}
      </ul>
    </section>
  );
}

/** What the slicer left out and no cut has taken in since, and the hits whose cuts are gone. */
function excludedFrom(take: Take): Manifest["excluded"] {
  const [found, cuts] = [take.found.value, take.cuts.value];
  if (!found || !cuts) return [];
  const [present, original] = [new Set(cuts.map(keyOf)), new Set(found.clips.map(keyOf))];
  const edited = cuts.filter((cut) => !original.has(keyOf(cut)));
  const gone = found.clips
    .filter(({ start, attack, end }) => {
      if (present.has(keyOf({ start, end }))) return false;
      return !edited.some((cut) => cut.start < end && cut.end > attack);
    })
    .map(({ start, end }) => ({ start, end, reason: DELETED }));
  return inOrder([...found.excluded.filter((span) => !isCovered(span, edited)), ...gone]);
}
