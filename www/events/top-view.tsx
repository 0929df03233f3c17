import { moveSource, sourcePosition } from "../audition/audition.js";
import type { Options } from "../design/types.js";
import { fieldOf } from "../form/schema.js";
import { Handle } from "../ui/handle.js";

/** The listener in the middle, facing up the screen, and the source to drag round it. */
export function TopView({ event }: { event: Options }) {
  const option = (key: string) => Number(event[key] ?? fieldOf("EventDescription", key).default);
  const [near, far] = [option("distanceMin"), option("distanceMax")];
  const { x, z } = sourcePosition.value;
  const distance = Math.hypot(x, z);
  // By the square root, because most of the change in level is near the listener.
  const radiusOf = (length: number) => 0.45 * Math.sqrt(length / far);
  const scale = distance > 0 ? radiusOf(distance) / distance : 0;
  return (
    <figure class="top-view">
      <div class="plot">
        <svg viewBox="-0.5 -0.5 1 1" aria-hidden="true">
          <circle r={radiusOf(far)} class="far" />
          <circle r={radiusOf(near)} class="near" />
          <path d="M0 -0.045 L0.03 0.03 L0 0.012 L-0.03 0.03 Z" class="listener" />
        </svg>
        <Handle
          label="Source"
          class="chosen"
          step={0.02}
          x={0.5 + x * scale}
          y={0.5 - z * scale}
          onMove={(to) => {
            const [right, back] = [to.x - 0.5, 0.5 - to.y];
            const stretch = (far * Math.hypot(right, back)) / 0.45 ** 2;
            moveSource(right * stretch, back * stretch);
          }}
        />
      </div>
      <figcaption class="hint">
        {distance.toFixed(1)} away, silent at {far}
      </figcaption>
    </figure>
  );
}
