import type { Contact, ContactCurve } from "heelstrike/mark";
import { el, find } from "../shared/dom.js";

export interface TimelineEvents {
  change(contacts: Contact[]): void;
  scrub(phase: number): void;
}

const NUDGES: Record<string, number> = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };
const MOST_POINTS = 1200;

/** A lane for each foot, from phase 0 to 1: its sole's height, and its marks. */
export class Timeline {
  readonly #lanes = find("mark-lanes");
  readonly #delete = find<HTMLButtonElement>("mark-delete");
  readonly #marks = new Map<HTMLElement, Contact>();
  readonly #on: TimelineEvents;
  #chosen: HTMLElement | undefined;
  #phase = 0;

  constructor(on: TimelineEvents) {
    this.#on = on;
    this.#delete.onclick = () => this.#removeChosen();
    // On the window, because a mark stays chosen while a lane is scrubbed.
    addEventListener("keydown", ({ key }) => {
      const deletes = key === "Delete" || key === "Backspace";
      if (deletes && this.#lanes.offsetParent) this.#removeChosen();
    });
  }

  show(curves: readonly ContactCurve[], contacts: readonly Contact[]): void {
    this.#marks.clear();
    this.#choose(undefined);
    const names = new Set([...curves, ...contacts].map(({ name }) => name));
    this.#lanes.replaceChildren(
      ...[...(names.size > 0 ? names : ["left", "right"])].map((name) => {
        const curve = curves.find((each) => each.name === name);
        const marks = contacts.filter((contact) => contact.name === name);
        return this.#lane(name, curve, marks);
      }),
    );
  }

  setPhase(phase: number): void {
    this.#phase = phase;
    this.#lanes.style.setProperty("--phase", `${100 * phase}%`);
  }

  #lane(name: string, curve: ContactCurve | undefined, contacts: Contact[]): HTMLElement {
    const track = el("div", { className: "track" }, plot(curve?.height ?? []));
    track.append(...contacts.map((contact) => this.#mark(contact, track)));
    onDrag(track, track, this.#on.scrub);
    const add = el("button", { type: "button", ariaLabel: `Add a ${name} mark` }, "+");
    add.title = "Add a mark at the playhead";
    add.onclick = () => {
      const phase = rounded(this.#phase);
      const [twin] =
        [...this.#marks].find(([, it]) => it.name === name && it.phase === phase) ?? [];
      if (twin) return twin.focus();
      track.appendChild(this.#mark({ name, phase }, track)).focus();
      this.#commit(name);
    };
    const label = el("div", { title: curve?.bone ?? name }, el("b", {}, name), curve?.bone ?? "");
    return el("div", { className: "lane" }, label, add, track);
  }

  #mark(contact: Contact, track: HTMLElement): HTMLElement {
    const { name } = contact;
    const figure = el("span");
    const mark = el("div", { className: "mark", role: "slider", tabIndex: 0 }, figure);
    Object.assign(mark, { ariaLabel: `${name} mark`, ariaValueMin: "0", ariaValueMax: "1" });
    const place = (placed: Contact) => {
      this.#marks.set(mark, placed);
      mark.style.left = `${100 * placed.phase}%`;
      mark.classList.toggle("late", placed.phase > 0.9);
      mark.ariaValueNow = figure.textContent = placed.phase.toFixed(3);
    };
    const move = (phase: number) => {
      place({ ...contact, phase: rounded(phase) });
      this.#commit(name);
      this.#on.scrub(rounded(phase));
    };
    place(contact);
    onDrag(mark, track, move);
    mark.onfocus = () => this.#choose(mark);
    mark.onkeydown = (event) => {
      const nudge = (NUDGES[event.key] ?? 0) * (event.shiftKey ? 0.05 : 0.005);
      if (!nudge) return;
      // Over the seam, since many cycles begin on a plant.
      move(((this.#marks.get(mark)?.phase ?? 0) + nudge + 1) % 1);
      event.preventDefault();
    };
    return mark;
  }

  #choose(mark: HTMLElement | undefined): void {
    this.#chosen?.classList.remove("chosen");
    this.#chosen = mark;
    mark?.classList.add("chosen");
    this.#delete.disabled = !mark;
  }

  #removeChosen(): void {
    const mark = this.#chosen;
    const contact = mark && this.#marks.get(mark);
    if (!contact) return;
    mark.closest(".lane")?.querySelector("button")?.focus();
    this.#marks.delete(mark);
    this.#choose(undefined);
    mark.remove();
    this.#commit(contact.name);
  }

  /** The marks of an edited foot lose their `bone`, so that `heelstrike mark` keeps them all. */
  #commit(edited: string): void {
    for (const [mark, { bone: _, ...handWritten }] of this.#marks) {
      if (handWritten.name === edited) this.#marks.set(mark, handWritten);
    }
    this.#on.change([...this.#marks.values()].sort((a, b) => a.phase - b.phase));
  }
}

/** Reports the phase under a dragging pointer. A mark keeps its distance from where it was held. */
function onDrag(handle: HTMLElement, track: HTMLElement, report: (phase: number) => void): void {
  let grip = 0;
  const follow = ({ clientX }: PointerEvent) => {
    const { left, width } = track.getBoundingClientRect();
    report(rounded((clientX - grip - left) / width));
  };
  handle.onpointerdown = (event) => {
    event.stopPropagation();
    if (event.button !== 0) return;
    handle.setPointerCapture(event.pointerId);
    const { left, width } = handle.getBoundingClientRect();
    if (handle === track) follow(event);
    else grip = event.clientX - (left + width / 2);
  };
  handle.onpointermove = (event) => handle.hasPointerCapture(event.pointerId) && follow(event);
}

function rounded(phase: number): number {
  return Number(Math.min(0.999, Math.max(0, phase)).toFixed(3));
}

function plot(heights: number[]): SVGElement {
  const every = Math.ceil(heights.length / MOST_POINTS);
  // A foot that hardly moves must not be stretched into one that does.
  const top = heights.reduce((most, height) => Math.max(most, height), 0.05);
  const bottom = heights.reduce((least, height) => Math.min(least, height), 0);
  const points = heights.flatMap((height, at) =>
    at % every
      ? []
      : `${at / (heights.length - 1)},${0.94 - (0.84 * (height - bottom)) / (top - bottom)}`,
  );
  const create = (tag: string, attributes: Record<string, string>) => {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
    return element;
  };
  const svg = create("svg", {
    viewBox: "0 0 1 1",
    preserveAspectRatio: "none",
    "aria-hidden": "true",
  });
  svg.append(create("polygon", { points: `-0.1,2 ${points.join(" ")} 1.1,2` }));
  return svg;
}
