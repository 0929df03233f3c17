import { type TrackOptions, trackContacts } from "heelstrike/three";
import { AnimationClip, AnimationMixer, LoopOnce, NumberKeyframeTrack, Object3D } from "three";

export const MARKUP = {
  clips: {
    Walk: {
      contacts: [
        { name: "left", phase: 0.25 },
        { name: "right", phase: 0.75 },
      ],
    },
    Run: {
      contacts: [
        { name: "left", phase: 0.1 },
        { name: "right", phase: 0.6 },
      ],
    },
    Edges: {
      contacts: [
        { name: "start", phase: 0 },
        { name: "early", phase: 0.005 },
        { name: "late", phase: 0.995 },
        { name: "end", phase: 1 },
      ],
    },
    Lopsided: { contacts: [{ name: "tap", phase: 0.2 }] },
    Sneak: { contacts: [{ name: "left", phase: 0.25, strength: 0.2 }] },
    Sprint: { contacts: [{ name: "left", phase: 0.25, strength: 0.6 }] },
    Land: {
      contacts: [
        { name: "left", phase: 0.02, strength: 0.9 },
        { name: "right", phase: 0.15, strength: 0.9 },
      ],
    },
    Idle: { contacts: [] },
  },
};

/** Older releases of three, such as 0.160, leave a loop's count at -1 until its first lap ends. */
function countLapsAsOlderThree(action) {
  const advance = action._updateTime.bind(action);
  action._updateTime = (delta) => {
    const first = action._loopCount === -1 && delta > 0 && action.loop !== LoopOnce;
    const time = advance(delta);
    if (first && action._loopCount === 0) action._loopCount = -1;
    return time;
  };
}

/** What `console.warn` is told during `act`. */
export function warningsOf(act) {
  const [warnings, { warn }] = [[], console];
  console.warn = (message) => warnings.push(message);
  try {
    act();
  } finally {
    console.warn = warn;
  }
  return warnings;
}

/** A real mixer and a tracker on a clock that is driven by hand. A clip's pose is its phase. */
export function stage({ older, ...options }: Partial<TrackOptions> & { older?: boolean } = {}) {
  const body = new Object3D();
  const mixer = new AnimationMixer(body);
  const heard = [];
  const clock = { now: 1000 };
  const tracker = trackContacts([], MARKUP, {
    onContact: (contact) => heard.push({ ...contact, toldAt: clock.now, pose: body.position.x }),
    ...options,
  });

  function action(name: string, duration = 1) {
    const track = new NumberKeyframeTrack(".position[x]", [0, duration], [0, 1]);
    const made = mixer.clipAction(new AnimationClip(name, duration, [track]));
    if (older) countLapsAsOlderThree(made);
    tracker.add(made);
    return made;
  }

  function frame(delta = 1 / 60, advance = () => void mixer.update(delta), wall = delta) {
    clock.now += wall * 1000;
    advance();
    tracker.update(delta, clock.now);
  }

  function run(seconds: number, fps = 60) {
    for (let left = Math.round(seconds * fps); left > 0; left--) frame(1 / fps);
  }

  const kept = () => heard.filter((contact) => !contact.signal.aborted);
  const names = () =>
    kept()
      .map((contact) => contact.name)
      .join(" ");
  /** Whole milliseconds since the first frame began. */
  const times = () => kept().map((contact) => Math.round(contact.time - 1000) + 0);
  return { mixer, tracker, heard, clock, action, frame, run, kept, names, times };
}
