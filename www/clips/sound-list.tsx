import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { eventIds } from "../design/design.js";
import { dragSource } from "./dragging.js";
import { kindOfSound, matching } from "./sounds.js";

interface SoundListProps {
  label: string;
  chosen: string | undefined;
  onChoose(id: string): void;
  onPlay(id: string): void;
  children?: ComponentChildren;
}

const ROW_PIXELS = 28;

/** Every event, to search and to drag from. Only the rows in sight exist. */
export function SoundList({ label, chosen, onChoose, onPlay, children }: SoundListProps) {
  const id = useId();
  const box = useRef<HTMLDivElement>(null);
  const [search, setSearch] = useState("");
  const [scrolled, setScrolled] = useState(0);
  const ids = useMemo(() => matching(eventIds.value, search), [eventIds.value, search]);
  const index = chosen === undefined ? -1 : ids.indexOf(chosen);
  const rowsInSight = Math.ceil(Math.max(innerHeight, screen.height) / ROW_PIXELS) + 1;
  const first = Math.max(0, Math.min(Math.floor(scrolled / ROW_PIXELS), ids.length - rowsInSight));

  useLayoutEffect(() => {
    const list = box.current as HTMLElement;
    const top = Math.max(index, 0) * ROW_PIXELS;
    list.scrollTop = Math.min(top, Math.max(list.scrollTop, top + ROW_PIXELS - list.clientHeight));
  }, [index, search]);

  const onKeyDown = (event: KeyboardEvent) => {
    const inList = event.currentTarget === box.current;
    const moves = { ArrowUp: -1, ArrowDown: 1, PageUp: -15, PageDown: 15 };
    const by = { ...moves, ...(inList && { Home: -Infinity, End: Infinity }) }[event.key];
    const next = ids[Math.min(Math.max(index + (by ?? 0), 0), ids.length - 1)];
    const plays = event.key === "Enter" || (inList && event.key === " ");
    if (next === undefined || !(by || plays)) return;
    event.preventDefault();
    onChoose(next);
    if (plays) onPlay(next);
  };

  return (
    <div class="card sound-list">
      <input
        type="search"
        aria-label={`Search ${label.toLowerCase()}`}
        placeholder="Search"
        value={search}
        onInput={({ currentTarget }) => setSearch(currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      <div
        ref={box}
        role="listbox"
        tabIndex={0}
        aria-label={label}
        aria-activedescendant={index < 0 ? undefined : `${id}-${index}`}
        onScroll={({ currentTarget }) => setScrolled(currentTarget.scrollTop)}
        onKeyDown={onKeyDown}
      >
        <div
          style={{ height: `${ids.length * ROW_PIXELS}px`, paddingTop: `${first * ROW_PIXELS}px` }}
        >
          {ids.slice(first, first + rowsInSight).map((sound, at) => (
            // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the list has the focus and the keys.
            <div
              key={sound}
              id={`${id}-${first + at}`}
              role="option"
              aria-selected={sound === chosen}
              aria-posinset={first + at + 1}
              aria-setsize={ids.length}
              aria-label={sound}
              title={sound}
              style={{ height: `${ROW_PIXELS}px` }}
              onClick={() => onChoose(sound)}
              onDblClick={() => onPlay(sound)}
              {...dragSource({ sound })}
            >
              <span class="name">
                <bdi>{sound}</bdi>
              </span>
              <span class="hint">{kindOfSound(sound).replace("Sound", "")}</span>
            </div>
          ))}
        </div>
      </div>
      {ids.length === 0 && search && <p class="hint">Nothing matches.</p>}
      {children}
    </div>
  );
}
