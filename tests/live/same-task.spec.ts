import { expect, test } from "./fixture.js";

// Each scene is busy for 60 ms after its play, so the audio thread would have time to sound it.

test("a volume that is set after a play holds from the first sample", async ({ tape }) => {
  const { left } = await tape(async ({ audio, context, loop, busy, reach }) => {
    const [silent, quiet] = [audio.playEvent(loop("one")), audio.playEvent(loop("one"))];
    busy(0.06);
    silent.volume = 0;
    // Not even a promise that is already settled ends the task.
    await audio.context;
    quiet.volume = 0.25;
    await reach(context.currentTime + 0.3);
  });
  expect(left.peak()).toBe(0.25);
  expect(left.at(left.impulses()[0])).toBe(0.25);
});

for (const input of ["setPosition", "object"]) {
  test(`a place that is given by ${input} after a play holds from the first sample`, async ({
    tape,
  }) => {
    const { left, right } = await tape(
      async ({ audio, context, loop, busy, reach, input }) => {
        const { Object3D } = await import("three");
        const { attachEmitter } = await import("heelstrike/three");
        const object = new Object3D();
        const emitter = input === "object" ? attachEmitter(audio, object) : audio.createEmitter();
        emitter.play(loop("one", { is3D: true }));
        busy(0.06);
        if (input === "object") object.position.x = 1;
        else emitter.setPosition(1, 0, 0);
        await reach(context.currentTime + 0.3);
      },
      { input },
    );
    expect(left.peak()).toBeLessThan(1e-6);
    expect(right.at(right.impulses()[0])).toBeCloseTo(1, 5);
  });
}

test("of thirty plays at maxInstances 1, only one is ever heard", async ({ tape }) => {
  const { left } = await tape(async ({ audio, context, loop, busy, reach }) => {
    const single = loop("one", { maxInstances: 1 });
    for (let play = 0; play < 30; play++) {
      audio.playEvent(single);
      busy(0.002);
    }
    await reach(context.currentTime + 0.3);
  });
  expect(left.peak()).toBe(1);
});

test("a stop, a pause or a mute after a play leaves nothing to hear", async ({ tape }) => {
  const { left } = await tape(async ({ audio, context, loop, busy, reach }) => {
    const endings = [
      (instance) => instance.stop(),
      () => audio.pause(),
      () => Object.assign(audio.bus("effects"), { muted: true }),
    ];
    for (const silence of endings) {
      // The bus is in use, so its own changes have to be faded.
      const other = audio.playEvent(loop("hush"));
      await reach(context.currentTime + 0.1);
      const instance = audio.playEvent(loop("one"));
      busy(0.06);
      silence(instance);
      await reach(context.currentTime + 0.2);
      for (const each of [instance, other]) each.stop();
      audio.resume();
    }
  });
  expect(left.peak()).toBeLessThan(1e-3);
});

test("volumes glide though the page is busy before and after each change", async ({ tape }) => {
  const { left } = await tape(async ({ audio, context, loop, busy, reach }) => {
    const instance = audio.playEvent(loop("one"));
    await reach(context.currentTime + 0.3);
    for (let change = 0; change < 20; change++) {
      busy(0.03);
      (change % 4 < 2 ? instance : audio.bus("effects")).volume = change % 2 ? 1 : 0.1;
      busy(0.03);
      await sleep(0.06);
    }
  });
  const start = left.onsets()[0] + 0.01;
  const jumps = left
    .between(start)
    .filter((sample, index, all) => Math.abs(sample - (all[index - 1] ?? sample)) > 0.01);
  expect(Math.min(...left.between(start).filter((_, index) => index % 100 === 0))).toBeLessThan(
    0.11,
  );
  // A page that the system holds up as it writes can still be late, but not time after time.
  expect(jumps.length).toBeLessThan(4);
});

test("an attack is not swallowed by an unmute in its task", async ({ tape }) => {
  const { left } = await tape(async ({ audio, context, event, loop, reach }) => {
    audio.playEvent(loop("hush"));
    audio.bus("effects").muted = true;
    await reach(context.currentTime + 0.2);
    audio.bus("effects").muted = false;
    await audio.playEvent(event("click")).ended;
  });
  expect(left.peak()).toBeGreaterThan(0.5);
});
