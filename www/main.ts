/// <reference types="vite/client" />
import { el, find, messageOf } from "./shared/dom.js";
import { isRecording, isRig, receiveDrops } from "./shared/drops.js";
import type { View } from "./shared/view.js";

/** Each is fetched when it is first needed, and then keeps its work while another is shown. */
const VIEWS = {
  slice: () => import("./slice/view.js"),
  mark: () => import("./mark/view.js"),
  play: () => import("./play/view.js"),
};
type Name = keyof typeof VIEWS;
const NAMES = Object.keys(VIEWS) as Name[];

const mounted: Partial<Record<Name, Promise<View | undefined>>> = {};

function current(): Name {
  return NAMES.find((name) => `#${name}` === location.hash) ?? "slice";
}

function route(): void {
  mount(current());
  for (const name of NAMES) {
    const shown = name === current();
    find(`${name}-view`).hidden = !shown;
    const link = document.querySelector(`nav a[href="#${name}"]`);
    link?.setAttribute("aria-current", shown ? "page" : "false");
    mounted[name]?.then((view) => view?.setShown(name === current()));
  }
}

function mount(name: Name): Promise<View | undefined> {
  mounted[name] ??= start(name, find(`${name}-view`));
  return mounted[name];
}

async function start(name: Name, root: HTMLElement): Promise<View | undefined> {
  root.ariaBusy = "true";
  try {
    return await (await VIEWS[name]()).mount(root);
  } catch (error) {
    const text = `This view could not start: ${messageOf(error)}`;
    root.replaceChildren(el("p", { className: "notice", role: "alert" }, text));
    return undefined;
  } finally {
    root.removeAttribute("aria-busy");
  }
}

/** Recordings go to Slice and a rig goes to Mark, wherever they are dropped. */
function deliver(files: File[]): void {
  const forRig = files.some(isRig) || current() === "mark";
  const mark = forRig ? files.filter((file) => !isRecording(file)) : [];
  const slice = forRig ? files.filter(isRecording) : files;
  location.hash = slice.length > 0 ? "slice" : "mark";
  if (slice.length > 0) mount("slice").then((view) => view?.open?.(slice));
  if (mark.length > 0) mount("mark").then((view) => view?.open?.(mark));
}

receiveDrops(deliver);
addEventListener("hashchange", route);
route();
