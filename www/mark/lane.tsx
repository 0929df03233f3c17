import type { Contact } from "heelstrike/mark";
import { useMemo, useRef } from "preact/hooks";
import { Mark, type MarkEvents, rounded } from "./mark.js";

const MOST_POINTS = 1200;

interface LaneProps extends MarkEvents {
  heights?: number[];
  marks: Contact[];
  chosen?: Contact;
  choice?: object;
}

/** A sole's height through the clip, and the marks of one name. */
export function LaneTrack({ heights, marks, chosen, choice, ...on }: LaneProps) {
  const track = useRef<HTMLDivElement>(null);
  const points = useMemo(() => plot(heights ?? []), [heights]);
  /** A run of nudges is one step to undo, for as long as each starts where the last ended. */
  const nudges = useRef<{ phase?: number }>({});
  const scrub = ({ clientX }: PointerEvent, element: HTMLElement) => {
    const { left, width } = element.getBoundingClientRect();
    on.onScrub(rounded((clientX - left) / width));
  };
  const nudge = (mark: Contact, by: number) => {
    if (nudges.current.phase !== mark.phase) nudges.current = {};
    // Over the seam, since many cycles begin on a plant.
    nudges.current.phase = rounded((mark.phase + by + 1) % 1);
    on.onMove(mark, nudges.current.phase, nudges.current);
  };
  return (
    <div
      class="track"
      ref={track}
      onPointerDown={(event) => {
        if (event.button !== 0) return;
        event.currentTarget.setPointerCapture(event.pointerId);
        scrub(event, event.currentTarget);
      }}
      onPointerMove={(event) => {
        const { currentTarget, pointerId } = event;
        if (currentTarget.hasPointerCapture(pointerId)) scrub(event, currentTarget);
      }}
    >
      <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
        <polygon points={points} />
      </svg>
      {marks.map((mark, index) => (
        <Mark
          key={index}
          {...{ mark, ...on }}
          choice={mark === chosen ? choice : undefined}
          width={() => track.current?.clientWidth ?? 1}
          onNudge={(by) => nudge(mark, by)}
        />
      ))}
    </div>
  );
}

function plot(heights: number[]): string {
  const every = Math.ceil(heights.length / MOST_POINTS);
  // A foot that hardly moves must not be stretched into one that does.
  const top = heights.reduce((most, height) => Math.max(most, height), 0.05);
  const bottom = heights.reduce((least, height) => Math.min(least, height), 0);
  const points = heights.flatMap((height, at) =>
    at % every
      ? []
      : `${at / (heights.length - 1)},${0.94 - (0.84 * (height - bottom)) / (top - bottom)}`,
  );
  return `-0.1,2 ${points.join(" ")} 1.1,2`;
}
