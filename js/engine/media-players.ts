// WebKit lets a media element play only if it has itself been used during a gesture, even when the
// context is running. So a few are made at each gesture, for the streams that begin later.

/** Enough for music and ambience that both crossfade. */
const SPARES = 4;
const GESTURES = ["click", "touchend", "keydown"];

/** An element, and the one source node that it can ever have. */
export interface MediaPlayer {
  readonly element: HTMLAudioElement;
  readonly node: AudioNode;
}

type Spare = Pick<MediaPlayer, "element"> & Partial<MediaPlayer>;

const spares = new WeakMap<AudioContext, Spare[]>();

/** Calls `listener` during each gesture that lets an element play. */
export function onMediaGesture(listener: () => void, signal: AbortSignal): void {
  for (const type of GESTURES) addEventListener(type, listener, { capture: true, signal });
}

export function keepPlayersReady(context: AudioContext, signal: AbortSignal): void {
  if (typeof Audio !== "function") return;
  const ready = spares.get(context) ?? [];
  spares.set(context, ready);
  const prepare = () => {
    while (ready.length < SPARES) ready.push({ element: new Audio() });
    for (const { element } of ready) element.load();
  };
  onMediaGesture(prepare, signal);
  // The engine may itself have been started by a gesture.
  if (navigator.userActivation?.isActive) prepare();
}

export function takePlayer(context: AudioContext): MediaPlayer {
  const { element, node } = spares.get(context)?.shift() ?? { element: new Audio() };
  return { element, node: node ?? context.createMediaElementSource(element) };
}

/** It keeps its permission, so a playlist can go on for ever with no further gesture. */
export function returnPlayer(context: AudioContext, player: MediaPlayer): void {
  player.node.disconnect();
  // This is what ends the download.
  player.element.removeAttribute("src");
  player.element.load();
  const ready = spares.get(context);
  if (ready && ready.length < SPARES) ready.push(player);
}
