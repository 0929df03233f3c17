import { expect, test } from "./fixture.js";

test("a shot behind a wall never starts bright, whatever the occluder's budget", async ({
  tape,
}) => {
  const { left } = await tape(async ({ audio, context, asset, event, reach }) => {
    asset("hiss", 0.05, (time) => Math.sin(2 * Math.PI * 8000 * time));
    asset("mark", 0.05, () => 1);
    audio.setOccluder(() => 1, { perUpdate: 1 });
    const options = { is3D: true, panningModel: "None", occlusion: { gainDb: 0, lowpass: 400 } };
    const position = { x: 0, y: 0, z: -1 };
    for (let round = 0; round < 5; round++) {
      for (let shot = 0; shot < 4; shot++) audio.playEvent(event("hiss", options), { position });
      await reach(context.currentTime + 0.1);
    }
    audio.playEvent(event("mark", options), { position, gain: -40, maxLate: 60 });
    await reach(context.currentTime + 0.5);
  });
  // Four in the open would reach 4. The mark shows that the tape heard the path.
  expect(left.peak()).toBeLessThan(0.2);
  expect(left.peak()).toBeGreaterThan(0.009);
});
