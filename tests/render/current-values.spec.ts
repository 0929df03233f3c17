// Calls that must go by what a value is now, and not by what it once was.
import { expect, SMOOTH, test } from "./fixture.js";

test("stealing and explain() see the parameters of a loop that has no voice", async ({
  render,
}) => {
  const { notes } = await render(
    ({ audio, at, loop, notes, AnimationCurve }) => {
      audio.playEvent(loop("hush", { id: "first", priority: 1 }));
      const bindings = [{ parameter: "v", curve: AnimationCurve.linear(0, 0, 1, 1) }];
      const limited = loop("one", { maxInstances: 2, stealMode: "quietest", bindings });
      const emitters = [0, 1, 2, 3].map(() => audio.createEmitter());
      const set = (values) =>
        values.map((value, index) => emitters[index].setParameter("v", value));
      set([0.1, 0.9, 0, 0.5]);
      const events = [limited, limited, loop("one", { id: "other", bindings })];
      const sounds = events.map((event, index) => emitters[index].play(event));
      for (let frame = 1; frame < 20; frame++) at(frame / 50, () => audio.update());
      at(0.1, () => set([0.11, 0.91, 0.0001]));
      at(0.2, () => set([1, 0, 1]));
      at(0.3, () => {
        notes.causes = sounds[2].explain().causes.map(({ code }) => code);
        emitters[3].play(limited);
      });
      notes.states = () => sounds.map(({ state }) => state);
    },
    { engine: { maxVoices: 1 } },
  );
  expect(notes).toEqual({ causes: ["max-voices"], states: ["virtual", "ended", "virtual"] });
});

test("explain() on a paused sound goes by the mixer as it is", async ({ render }) => {
  const { notes } = await render(({ audio, at, loop, notes, MixerSnapshot }) => {
    const sound = audio.playEvent(loop("one"));
    const hush = audio.pushSnapshot(MixerSnapshot.from("hush", { effects: -90 }));
    at(0.1, () => sound.pause());
    at(0.2, () => hush.dispose({ duration: 0.1 }));
    at(0.6, () => Object.assign(notes, sound.explain()));
  });
  expect(notes.causes.map(({ code }) => code)).toEqual(["paused"]);
});

test("a glide starts from a built-in's value, and a weight keeps its snapshot's fade", async ({
  render,
}) => {
  const { left } = await render(({ audio, at, loop, AnimationCurve, MixerSnapshot }) => {
    const bindings = [{ parameter: "$distance", curve: AnimationCurve.linear(0, 1, 10, 0) }];
    const sound = audio.playEvent(loop("one", { bindings }), { position: { x: 8, y: 0, z: 0 } });
    at(0.1, () => sound.setParameter("$distance", 0, { duration: 0.2 }));
    at(0.5, () => {
      const low = MixerSnapshot.from("low", { effects: -40 });
      audio.pushSnapshot(low, { duration: 0.4 }).weight = 0.5;
    });
  });
  expect(left.levels([0.09, 0.2, 0.45, 0.7, 0.95], 1)).toEqual([0.2, 0.6, 1, 0.3, 0.1]);
  expect(left.largestStep(0.01)).toBeLessThan(SMOOTH);
});
