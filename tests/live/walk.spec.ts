import { expect, test } from "./fixture.js";

const LAPS = 6;

/** A game's loop with a tracker of its own: a walker on the listener's right, whose right foot is softer. */
async function walk({ audio, context, asset, event, reach, input: { laps } }) {
  const { AnimationClip, AnimationMixer, LoopRepeat, Object3D } = await import("three");
  const { attachEmitter, attachListener, trackContacts } = await import("heelstrike/three");
  asset("step", 0.02, () => 1);
  const step = event("step", { is3D: true });
  await audio.preload(step);

  const hero = new Object3D();
  hero.position.x = 1;
  attachListener(audio, new Object3D());
  const feet = attachEmitter(audio, hero);
  const mixer = new AnimationMixer(hero);
  const action = mixer.clipAction(new AnimationClip("Walk", 0.787, [])).setLoop(LoopRepeat, laps);
  const contacts = [
    { name: "left", phase: 0.4 },
    { name: "right", phase: 0.9 },
  ];
  const endings = [];
  const tracker = trackContacts(
    [action],
    { clips: { Walk: { contacts } } },
    {
      lookAhead: () => audio.lookAhead,
      onContact({ name, time, signal }) {
        // On a busy machine a step may be late, but it must still be there to be counted.
        const options = { at: time, signal, gain: name === "left" ? 0 : -6, maxLate: 60 };
        endings.push(feet.play(step, options).ended);
      },
    },
  );

  const frame = () => new Promise(requestAnimationFrame);
  let last = await frame();
  action.play();
  while (action.isRunning()) {
    const now = await frame();
    // Capped, as games do, so that a stalled frame cannot hold two steps.
    const delta = Math.min((now - last) / 1000, 0.1);
    last = now;
    mixer.update(delta);
    tracker.update(delta, now);
    audio.update();
  }
  await Promise.all(endings);
  await reach(context.currentTime + 0.1);
}

test("a live walk sounds each step once, at its own level and on its own side", async ({
  tape,
  playbacks,
}) => {
  const { left, right } = await tape(walk, { input: { laps: LAPS } });
  const middles = right.onsets().map((time) => time + 0.01);
  expect(right.levels(middles, 2)).toEqual(Array(LAPS).fill([1, 0.5]).flat());
  expect(left.peak()).toBeLessThan(1e-3);
  const started = (await playbacks.read()).filter(({ cancelled }) => !cancelled);
  expect(started).toHaveLength(2 * LAPS);
});
