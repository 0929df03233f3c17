import { expect, test } from "./fixture.js";

test("a release follows its emitter's parameters, volume and object, and outlasts a new burst", async ({
  render,
}) => {
  const { left } = await render(async ({ audio, at, loop, sample, AnimationCurve }) => {
    const { Object3D } = await import("three");
    const { attachEmitter } = await import("heelstrike/three");
    const curve = AnimationCurve.linear(0, 0, 1, 1);
    const car = new Object3D();
    const event = loop("hush", {
      is3D: true,
      panningModel: "None",
      attenuation: AnimationCurve.linear(1, 1, 9, 0),
      release: sample("one"),
      bindings: [{ parameter: "load", curve }],
    });
    const emitter = attachEmitter(audio, car);
    emitter.setParameter("load", 1);
    emitter.play(event).stop({ when: 0.1 });
    const changes = [
      [0.05, () => emitter.setParameter("load", 0.8)],
      [0.2, () => emitter.setParameter("load", 0.4)],
      [0.4, () => Object.assign(emitter, { volume: 0.5 })],
      [0.6, () => car.position.setX(5)],
      [0.8, () => [emitter.play(loop("hush")), emitter.stop()]],
    ];
    for (const [time, change] of changes) at(time, () => [change(), audio.update()]);
  });
  expect(left.levels([0.15, 0.35, 0.55, 0.78, 0.95], 2)).toEqual([0.8, 0.4, 0.2, 0.1, 0.1]);
});

test("a scattered release plays out when a new bank has none", async ({ render }) => {
  const { left } = await render(
    async ({ audio, at, loop, sample, SoundBank, RepeatContainerAudioClip }) => {
      const bank = (release) => SoundBank.from({ events: [loop("hush", { release })] });
      const laps = { count: 3, interval: 0.2, scatter: { min: 0, max: 0 } };
      await audio.loadBank(bank(RepeatContainerAudioClip.from(sample("click"), laps)));
      const instance = audio.playEvent("test");
      at(0.1, () => instance.stop());
      at(0.15, () => audio.loadBank(bank(undefined)));
    },
  );
  expect(left.onsets()).toEqual([0.1, 0.3, 0.5]);
});
