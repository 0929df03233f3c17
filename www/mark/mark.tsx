import type { Contact } from "heelstrike/mark";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

const NUDGES: Record<string, number> = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };
/** A press that moves less than this is a click, and leaves a measured mark as it is. */
const LEAST_DRAG_PIXELS = 4;

export interface MarkEvents {
  onChoose(mark: Contact): void;
  onMove(mark: Contact, phase: number, merge?: object): void;
  onDelete(mark: Contact): void;
  onScrub(phase: number): void;
}

interface MarkProps extends MarkEvents {
  mark: Contact;
  /** Only the chosen mark has one. Each new choice gives it the focus. */
  choice?: object;
  width(): number;
  onNudge(by: number): void;
}

export function Mark({ mark, choice, width, ...on }: MarkProps) {
  const { onChoose, onMove, onDelete, onScrub, onNudge } = on;
  const element = useRef<HTMLDivElement>(null);
  const pressedAt = useRef<number | undefined>(undefined);
  const [dragged, setDragged] = useState<number>();
  const phase = dragged ?? mark.phase;
  useLayoutEffect(() => {
    if (choice) element.current?.focus();
  }, [choice]);

  const phaseAt = ({ clientX }: PointerEvent) => {
    const pixels = clientX - (pressedAt.current ?? clientX);
    const isDrag = dragged !== undefined || Math.abs(pixels) >= LEAST_DRAG_PIXELS;
    return isDrag ? rounded(mark.phase + pixels / width()) : undefined;
  };
  const release = () => {
    pressedAt.current = undefined;
    setDragged(undefined);
  };
  const kinds = { mark: true, chosen: choice, late: phase > 0.9, "by-hand": !mark.bone };
  return (
    <div
      ref={element}
      class={Object.entries(kinds)
        .flatMap(([kind, is]) => (is ? kind : []))
        .join(" ")}
      style={{ left: `${100 * phase}%` }}
      title={mark.bone ? "Measured" : "Placed by hand"}
      role="slider"
      tabIndex={0}
      aria-label={`${mark.name} mark`}
      aria-valuemin={0}
      aria-valuemax={1}
      aria-valuenow={phase}
      onFocus={() => onChoose(mark)}
      onPointerDown={(event) => {
        event.stopPropagation();
        if (event.button !== 0) return;
        event.currentTarget.setPointerCapture(event.pointerId);
        pressedAt.current = event.clientX;
        onChoose(mark);
      }}
      onPointerMove={(event) => {
        const to = phaseAt(event);
        if (to === undefined) return;
        setDragged(to);
        onScrub(to);
      }}
      onPointerUp={(event) => {
        const to = phaseAt(event);
        release();
        if (to !== undefined && to !== rounded(mark.phase)) onMove(mark, to);
      }}
      onPointerCancel={release}
      onKeyDown={(event) => {
        const by = (NUDGES[event.key] ?? 0) * (event.shiftKey ? 0.05 : 0.005);
        if (by) onNudge(by);
        else if (["Delete", "Backspace"].includes(event.key)) onDelete(mark);
        else return;
        event.preventDefault();
        event.stopPropagation();
      }}
    >
      <span>{phase.toFixed(3)}</span>
    </div>
  );
}

export function rounded(phase: number): number {
  return Number(Math.min(0.999, Math.max(0, phase)).toFixed(3));
}
