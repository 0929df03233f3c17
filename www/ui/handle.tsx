import { useRef } from "preact/hooks";

/** A place in a plot, in shares of its width from the left and of its height from the bottom. */
export interface Point {
  x: number;
  y: number;
}

interface HandleProps extends Point {
  label: string;
  class?: string;
  text?: string;
  /** `merge` is the same throughout one drag, or one visit by keyboard. */
  onMove(to: Point, merge: object): void;
  onFocus?(): void;
  onDelete?(): void;
  /** As a drag begins and ends. */
  onHold?(isHeld: boolean): void;
  /** The share that an arrow key moves it by. */
  step?: number;
}

const ARROWS: Record<string, [x: number, y: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowDown: [0, -1],
  ArrowUp: [0, 1],
};
/** A click that moves less than this only chooses the handle. */
const SLACK_PIXELS = 3;

/** A point that is moved within its parent element, by dragging or with the arrow keys. */
export function Handle(props: HandleProps) {
  const { x, y, label, step = 0.01, onMove, onHold } = props;
  const merge = useRef({});
  const drag = useRef<{ from: Point; pointer: Point; hasMoved: boolean }>(undefined);
  const move = (to: Point) => onMove({ x: clamp(to.x), y: clamp(to.y) }, merge.current);
  return (
    <button
      type="button"
      class={`handle ${props.class ?? ""}`}
      aria-label={label}
      title={label}
      style={{ left: `${clamp(x) * 100}%`, bottom: `${clamp(y) * 100}%` }}
      onFocus={() => {
        merge.current = {};
        props.onFocus?.();
      }}
      onPointerDown={({ currentTarget, pointerId, clientX, clientY }) => {
        merge.current = {};
        currentTarget.setPointerCapture(pointerId);
        // Safari gives a button no focus at a click.
        currentTarget.focus();
        drag.current = { from: { x, y }, pointer: { x: clientX, y: clientY }, hasMoved: false };
        onHold?.(true);
      }}
      onPointerMove={({ currentTarget, clientX, clientY }) => {
        if (!drag.current) return;
        const { from, pointer } = drag.current;
        const [right, up] = [clientX - pointer.x, pointer.y - clientY];
        drag.current.hasMoved ||= Math.hypot(right, up) >= SLACK_PIXELS;
        const { clientWidth, clientHeight } = currentTarget.parentElement as HTMLElement;
        if (!drag.current.hasMoved) return;
        move({ x: from.x + right / clientWidth, y: from.y + up / clientHeight });
      }}
      onLostPointerCapture={() => {
        drag.current = undefined;
        onHold?.(false);
      }}
      onDblClick={(event) => event.stopPropagation()}
      onKeyDown={(event) => {
        if (event.key === "Delete" || event.key === "Backspace") props.onDelete?.();
        const [right, up] = ARROWS[event.key] ?? [];
        if (right === undefined || up === undefined) return;
        event.preventDefault();
        const distance = event.shiftKey ? step * 10 : step;
        move({ x: x + right * distance, y: y + up * distance });
      }}
    >
      {props.text}
    </button>
  );
}

export function clamp(value: number, least = 0, most = 1): number {
  return Math.min(most, Math.max(least, value));
}
