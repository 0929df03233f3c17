import { expect, test } from "./fixture.js";

/** The old gain, a share `x` of the way from `distanceMin` to `distanceMax`. */
const GAINS = {
  Linear: (x) => 1 - x,
  Logarithmic: (x) =>
    0.9974 - 6.8598 * x + 23.617 * x ** 2 - 41.628 * x ** 3 + 35.57 * x ** 4 - 11.699 * x ** 5,
  Smith: (x) => (1 - x) / (1 + 11.53 * x),
};

const track = { url: "one", loop: true, volume: 0.5 };
const rule = { startEvent: "go", stopEvent: "halt", tracks: ["one"], loop: true, volume: 0.25 };
const placed = { volume: 0.8, distanceMin: 2, distanceMax: 102 };

/** Converts an entity and sounds it at `distance`, with its rule running from 0.3 s to 0.6 s. */
async function scene({ audio, at, input: { entity, distance } }) {
  const { convertLegacySoundComponents } = await import("heelstrike/legacy");
  convertLegacySoundComponents([entity]);
  const position = { x: 0, y: 0, z: -distance };
  const emitter = audio.createEmitter(
    { ...entity.AudioEmitter, position },
    entity.AudioEventTrigger,
  );
  at(0.3, () => emitter.send("go"));
  at(0.6, () => emitter.send("halt"));
}

const near = (levels) => levels.map((level) => expect.closeTo(level, 4));
const heard = (signal) => signal.levels([0.2, 0.5, 0.9], 6);

for (const [attenuation, gainAt] of Object.entries(GAINS)) {
  test(`a converted emitter and rule are heard at their ${attenuation} level`, async ({
    render,
  }) => {
    const SoundEmitter = { ...placed, attenuation, tracks: [track] };
    const entity = { SoundEmitter, SoundController: [rule] };
    for (const [distance, gain] of [
      [1, 1],
      [12.41, gainAt(0.1041)],
      [59.63, gainAt(0.5763)],
      [102, 0],
    ]) {
      const { left, right } = await render(scene, { input: { entity, distance } });
      expect(heard(left)).toEqual(near([0.4 * gain, 0.6 * gain, 0.4 * gain]));
      expect(heard(right)).toEqual(heard(left));
    }
  });
}

test("a rule keeps the level that its discarded emitter gave it", async ({ render }) => {
  const entity = { SoundEmitter: placed, SoundController: [rule] };
  const { left } = await render(scene, { input: { entity, distance: 52 } });
  expect(heard(left)).toEqual(near([0, 0.8 * 0.25 * 0.5, 0]));
});

test("a positioned emitter fades only if it was attenuated", async ({ render }) => {
  const level = async (isAttenuated, distance) => {
    const tracks = [{ url: "tone", loop: true }];
    const entity = { SoundEmitter: { ...placed, isPositioned: true, isAttenuated, tracks } };
    return (await render(scene, { input: { entity, distance } })).left.rms(0.5, 1);
  };
  // Against the same direction up close, because HRTF has a level of its own.
  const close = await level(true, 1);
  expect(close).toBeGreaterThan(0.1);
  expect((await level(true, 77)) / close).toBeCloseTo(0.25, 3);
  expect((await level(false, 50_000)) / close).toBeCloseTo(1, 3);
});
