import { useState } from "preact/hooks";
import type { Zone } from "../engine/zone.js";
import type { Voice } from "./voices.js";

const [WIDTH, HEIGHT] = [340, 190];
const MOST_DOTS = 400;
const MOST_LABELS = 6;

interface Props {
  voices: Voice[];
  zones: Zone[];
  listener: [x: number, z: number, forwardX: number, forwardZ: number];
}

/**
 * Seen from above, with the listener in the middle, x to the right and z downwards.
 * @internal
 */
export function TopView({ voices, zones, listener: [x, z, forwardX, forwardZ] }: Props) {
  const [radius, setRadius] = useState(20);
  const scale = (HEIGHT / 2 - 6) / radius;
  // A box's side may be at infinity.
  const onPage = (offset: number) => Math.max(-WIDTH, Math.min(WIDTH, offset * scale));
  const dots = voices
    .flatMap((voice) =>
      voice.x === undefined
        ? []
        : { voice, left: onPage(voice.x - x), top: onPage((voice.z ?? 0) - z) },
    )
    .filter(({ left, top }) => Math.abs(left) < WIDTH / 2 && Math.abs(top) < HEIGHT / 2)
    .slice(0, MOST_DOTS);
  const shape = ({ box, sphere, parameter }: Zone) => {
    const [from, to] = box ? [box.min, box.max] : [sphere?.center, sphere?.center];
    if (!from || !to) return null;
    const [left, top, right, bottom] = [from.x - x, from.z - z, to.x - x, to.z - z].map(onPage) as [
      number,
      number,
      number,
      number,
    ];
    return (
      <g class="zone">
        {sphere ? (
          <circle
            cx={(from.x - x) * scale}
            cy={(from.z - z) * scale}
            r={Math.min(sphere.radius * scale, 1e6)}
          />
        ) : (
          <rect x={left} y={top} width={right - left} height={bottom - top} />
        )}
        <text x={(left + right) / 2} y={(top + bottom) / 2} text-anchor="middle">
          {parameter}
        </text>
      </g>
    );
  };
  return (
    <div class="top-view">
      <svg
        viewBox={`${-WIDTH / 2} ${-HEIGHT / 2} ${WIDTH} ${HEIGHT}`}
        role="img"
        aria-label="Sounds and zones from above"
      >
        <circle class="ring" r={radius * scale} />
        {zones.map(shape)}
        {dots.map(({ voice, left, top }, index) => (
          <g class={voice.state} key={voice.instance.id} transform={`translate(${left} ${top})`}>
            <circle r={3} />
            {index < MOST_LABELS && (
              <text x={6} y={3}>
                {voice.instance.event.id}
              </text>
            )}
          </g>
        ))}
        <path
          class="listener"
          d="M0-8 5 5 0 2-5 5Z"
          transform={`rotate(${(Math.atan2(forwardX, -forwardZ) * 180) / Math.PI})`}
        />
      </svg>
      <p>
        Ring at {radius}
        <button
          type="button"
          tabIndex={-1}
          aria-label="Zoom in"
          onClick={() => setRadius(Math.max(radius / 2, 1.25))}
        >
          +
        </button>
        <button
          type="button"
          tabIndex={-1}
          aria-label="Zoom out"
          onClick={() => setRadius(radius * 2)}
        >
          −
        </button>
      </p>
    </div>
  );
}
