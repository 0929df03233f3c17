/// <reference types="vite/client" />
import { el, find, messageOf } from "./shared/dom.js";
import type { View } from "./shared/view.js";

/** Each is fetched when it is first opened, and then keeps its work while another is shown. */
const VIEWS = new Map<string, () => Promise<{ mount(root: HTMLElement): Promise<View> }>>([
  ["slice", () => import("./slice/view.js")],
  ["mark", () => import("./mark/view.js")],
  ["play", () => import("./play/view.js")],
]);

const mounted = new Map<string, Promise<View | undefined>>();

function current(): string {
  const name = location.hash.slice(1);
  return VIEWS.has(name) ? name : "slice";
}

function route(): void {
  for (const [name, load] of VIEWS) {
    const root = find(`${name}-view`);
    root.hidden = name !== current();
    const link = document.querySelector(`nav a[href="#${name}"]`);
    link?.setAttribute("aria-current", root.hidden ? "false" : "page");
    if (!root.hidden && !mounted.has(name)) {
      root.ariaBusy = "true";
      const view = load()
        .then(({ mount }) => mount(root))
        .catch((error) => explain(root, error))
        .finally(() => root.removeAttribute("aria-busy"));
      mounted.set(name, view);
    }
    mounted.get(name)?.then((view) => view?.setShown(name === current()));
  }
}

function explain(root: HTMLElement, error: unknown): undefined {
  const text = `This view could not start: ${messageOf(error)}`;
  root.replaceChildren(el("p", { className: "notice", role: "alert" }, text));
}

// A file that misses its mark would otherwise replace the page, and the work on it.
for (const type of ["dragover", "drop"]) addEventListener(type, (event) => event.preventDefault());
addEventListener("hashchange", route);
route();
