import { expect, test } from "./fixture.js";

// The browser loads its HRTF data once for each sample rate, so each test has one of its own.

test("the very first HRTF sounds are heard", async ({ tape }) => {
  const { right } = await tape(
    async ({ audio, context, event, sample, reach }) => {
      const shot = event(sample("tone", { end: 0.02 }), { is3D: true, panningModel: "HRTF" });
      const position = { x: 1, y: 0, z: 0 };
      audio.playEvent(shot, { position });
      await sleep(0);
      const start = context.currentTime + 0.1;
      for (let shots = 1; shots < 4; shots++) {
        audio.playEvent(shot, { position, when: start + shots * 0.2 });
      }
      await reach(start + 0.8);
    },
    { sampleRate: 32_000 },
  );
  const loud = right.impulses().filter((time) => Math.abs(right.at(time)) > 0.1);
  expect(loud.filter((time, index) => time - (loud[index - 1] ?? -1) > 0.02)).toHaveLength(4);
});

test("after a preload they go through HRTF, and `at` allows for its delay", async ({ tape }) => {
  const { left, right, notes } = await tape(
    async ({ audio, context, event, reach, notes }) => {
      const around = event("click", { is3D: true, panningModel: "HRTF" });
      const began = performance.now();
      await audio.preload(around);
      // On a busy machine the preload gives up waiting first.
      for (let hasLoaded = performance.now() - began < 1900; !hasLoaded; await sleep(0.05)) {
        const probe = audio.playEvent(around, { when: context.currentTime + 100 });
        hasLoaded = audio.stats().hrtfVoices > 0;
        probe.stop();
      }
      // Far enough ahead for a busy machine, and in one task, so both use one reading of the clock.
      const at = performance.now() + 600;
      audio.playEvent(event("click"), { at });
      audio.playEvent(around, { at: at + 200, position: { x: 0, y: 0, z: -1 } });
      notes.hrtfVoices = audio.stats().hrtfVoices;
      await reach(context.currentTime + 1.1);
    },
    { sampleRate: 44_100 },
  );
  expect(notes.hrtfVoices).toBe(1);
  for (const ear of [left, right]) {
    const [plain, ...rest] = ear.impulses();
    const attack = rest.find((time) => Math.abs(ear.at(time)) > ear.peak(plain + 0.1) / 2);
    expect(Math.abs(attack - plain - 0.2)).toBeLessThan(0.002);
  }
});
