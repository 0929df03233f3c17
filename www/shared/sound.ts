import { AudioEngine } from "heelstrike";

let context: AudioContext | undefined;

/** Each view has an engine and a mixer of its own, on the page's one context. */
export function newEngine(): AudioEngine {
  context ??= new AudioContext();
  return new AudioEngine({ context });
}

/** Shows `hint` for as long as the browser holds sound back for want of a gesture. */
export function showWhileLocked({ context }: AudioEngine, hint: HTMLElement): void {
  const look = () => {
    hint.hidden = context.state === "running";
  };
  context.addEventListener("statechange", look);
  look();
}
