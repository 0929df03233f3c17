import { expect, RATE, test } from "./fixture.js";

test("automatic fire is exact to the sample, and its tail follows the stop", async ({ render }) => {
  const { left } = await render(
    ({ audio, event, sample, RepeatContainerAudioClip: Repeat }) => {
      const fire = Repeat.from(sample("click"), { interval: 0.0625 });
      const release = sample("click", { gain: -20 });
      audio.playEvent(event(fire, { release })).stop({ when: 9.96 });
    },
    { seconds: 11 },
  );
  const shots = Array.from({ length: 160 }, (_, shot) => shot * 0.0625);
  expect(left.impulses()).toEqual([...shots, 9.96]);
  expect(left.levels([9.9375, 9.96])).toEqual([1, 0.1]);
});

test("a playlist has no gap, and what follows a count comes after it", async ({ render }) => {
  const { left, notes } = await render(
    ({ audio, event, sample, notes, RepeatContainerAudioClip: Repeat, ...clips }) => {
      const tracks = [0.1, 0.15].map((end) => sample("one", { end }));
      const any = clips.RandomContainerAudioClip.from(tracks, { avoidRepeatingLast: 1 });
      const all = [Repeat.from(any, { count: 4 }), sample("one", { end: 0.1, gain: -20 })];
      const instance = audio.playEvent(event(clips.SequenceContainerAudioClip.from(all)));
      Object.assign(notes, { duration: instance.duration, ended: instance.ended });
    },
  );
  expect([...new Set(left.between(0, 0.5))]).toEqual([1]);
  expect(left.levels([0.5, 0.6 - 1 / RATE, 0.6])).toEqual([0.1, 0.1, 0]);
  expect(notes).toEqual({ duration: expect.closeTo(0.6), ended: "finished" });
});

test("fire follows a switch, a pause and a bus's rate", async ({ render }) => {
  const { left } = await render(
    ({
      audio,
      at,
      event,
      sample,
      RepeatContainerAudioClip: Repeat,
      SwitchContainerAudioClip: Switch,
    }) => {
      const modes = { loud: sample("click"), silenced: sample("click", { gain: -20 }) };
      const fire = Repeat.from(Switch.from(modes, { parameter: "mode" }), { interval: 0.1 });
      const gun = audio.playEvent(event(fire));
      at(0.15, () => gun.setParameter("mode", "silenced"));
      at(0.25, () => gun.pause());
      at(0.5, () => gun.resume());
      at(0.7, () => Object.assign(audio.bus("effects"), { rate: 0.5 }));
    },
  );
  expect(
    left
      .onsets()
      .slice(0, 6)
      .map((time) => Number(time.toFixed(3))),
  ).toEqual([0, 0.1, 0.2, 0.55, 0.65, 0.8]);
  expect(left.levels([0.1, 0.2, 0.55])).toEqual([1, 0.1, 0.1]);
});

test("scattered laps each have a bearing and a distance, and obey the instance", async ({
  render,
}) => {
  const { left, right } = await render(
    ({ audio, at, event, sample, AnimationCurve, RepeatContainerAudioClip: Repeat }) => {
      const scatter = { min: 2, max: 6 };
      const birds = Repeat.from(sample("click"), { interval: 0.05, scatter });
      const attenuation = AnimationCurve.linear(0, 1, 10, 0);
      const forest = audio.playEvent(event(birds, { is3D: true, attenuation }));
      at(2.025, () => forest.pause());
      at(2.525, () => forest.resume());
      at(3.025, () => forest.stop());
    },
    { seconds: 4 },
  );
  const times = Array.from({ length: 80 }, (_, lap) => lap * 0.05);
  const heard = times.filter((time) => Math.hypot(left.at(time), right.at(time)) > 0);
  expect(heard).toEqual([...times.slice(0, 41), ...times.slice(51, 61)]);
  // Later laps share nodes, which the rehearsal that Firefox needs cannot disconnect.
  const levels = heard.slice(0, 20).map((time) => Math.hypot(left.at(time), right.at(time)));
  expect([Math.min(...levels), Math.max(...levels)]).toEqual([
    expect.closeTo(0.42, 1),
    expect.closeTo(0.78, 1),
  ]);
  const toTheLeft = heard.filter((time) => left.at(time) > right.at(time));
  expect(Math.abs(toTheLeft.length - heard.length / 2)).toBeLessThan(12);
});

test("`resolveEvent` gives the laps that a play does", async ({ render }) => {
  const { left, notes } = await render(
    ({ audio, event, sample, resolveEvent, RepeatContainerAudioClip: Repeat, notes }) => {
      const fire = event(Repeat.from(sample("click", { gainRandom: 6 }), { interval: 0.1 }));
      audio.playEvent(fire, { seed: 5 });
      notes.voices = resolveEvent(fire, { seed: 5, laps: 8 }).voices;
    },
  );
  expect(new Set(notes.voices.map(({ gain }) => gain)).size).toBe(8);
  for (const { gain, startsAfter } of notes.voices) {
    expect(left.at(startsAfter[0].delay)).toBeCloseTo(10 ** (gain / 20), 3);
  }
});

test("no lap begins in the fade that goes with a release", async ({ render }) => {
  const { left } = await render(
    ({ audio, at, event, sample, RepeatContainerAudioClip: Repeat }) => {
      const fire = Repeat.from(sample("click"), { interval: 0.1 });
      const gun = audio.playEvent(event(fire, { release: sample("click"), fadeOut: 0.2 }));
      at(0.25, () => gun.stop());
    },
  );
  expect(left.impulses()).toEqual([0, 0.1, 0.2, 0.25]);
});

test("scattered laps share their instance's `$time`, and explain its silence", async ({
  render,
}) => {
  const { left, notes } = await render(
    ({ audio, event, sample, AnimationCurve, RepeatContainerAudioClip: Repeat, notes }) => {
      const birds = (max) =>
        Repeat.from(sample("click"), { interval: 0.2, scatter: { min: max, max } });
      const bindings = [{ parameter: "$time", curve: AnimationCurve.linear(0, 1, 0.8, 0) }];
      audio.playEvent(event(birds(0.5), { bindings, panningModel: "None" }));
      notes.far = audio
        .playEvent(event(birds(500)))
        .explain()
        .causes.map(({ code }) => code);
    },
  );
  expect(left.levels([0, 0.2, 0.6, 0.8])).toEqual([1, 0.75, 0.25, 0]);
  expect(notes.far).toEqual(["out-of-range"]);
});

test("a reloaded bank changes the interval of fire that is under way", async ({ render }) => {
  const { left } = await render(
    async ({ audio, at, event, sample, SoundBank, RepeatContainerAudioClip: Repeat }) => {
      const load = (interval) =>
        audio.loadBank(
          SoundBank.from({ events: [event(Repeat.from(sample("click"), { interval }))] }),
        );
      await load(0.1);
      audio.playEvent("test");
      at(0.15, () => load(0.3));
    },
  );
  expect(left.onsets()).toEqual([0, 0.1, 0.2, 0.5, 0.8]);
});
