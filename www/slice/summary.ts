import type { Manifest } from "heelstrike/slice";
import { counted, el, find } from "../shared/dom.js";
import { exclusionsOf } from "./exclusions.js";
import type { Take } from "./takes.js";

/** What the manifest says of the take as a whole. */
export function showSummary({ result }: Take): void {
  const { clips, warnings, source } = result.manifest;
  const pooled = clips.filter((clip) => clip.inPool).length;
  find("slice-count").textContent = `${counted(clips.length, "clip")}, ${pooled} in the pool`;
  find("slice-none").hidden = clips.length > 0;
  find("slice-source").textContent = [
    `${source.duration.toFixed(1)} s`,
    `${source.sampleRate / 1000} kHz`,
    counted(source.channels, "channel"),
    `floor ${source.floorDb.toFixed(0)} dB`,
  ].join(" · ");
  find("slice-warnings").replaceChildren(...warnings.map((warning) => el("li", {}, warning)));
  find("slice-excluded").replaceChildren(...byReason(exclusionsOf(result)));
}

/** The rarest reason comes first, so that a cough is not lost among a hundred tails. */
function byReason(excluded: Manifest["excluded"]): HTMLElement[] {
  if (excluded.length === 0) return [el("li", {}, "Nothing was left out.")];
  return [...new Set(excluded.map(({ reason }) => reason))]
    .map((reason) => ({ reason, spans: excluded.filter((span) => span.reason === reason) }))
    .sort((a, b) => a.spans.length - b.spans.length)
    .map(({ reason, spans }) => {
      const times = spans.flatMap(({ start, end }, index) => [
        el("span", {}, `${start.toFixed(2)}–${end.toFixed(2)}`),
        index < spans.length - 1 ? ", " : "\u00a0s",
      ]);
      return el("li", {}, el("b", {}, reason), ...times);
    });
}
