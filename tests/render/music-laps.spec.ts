import { expect, SMOOTH, test } from "./fixture.js";

for (const loop of [false, true]) {
  test(`a file cut to its bars has no seam at any tempo or rate, with loop ${loop}`, async ({
    render,
  }) => {
    for (const bpm of [137, 130, 173]) {
      const { left } = await render(
        ({ audio, at, asset, sample, Score, input: { bpm, loop } }) => {
          const bar = 60 / bpm;
          asset("bar", bar, (time) => 0.5 * Math.cos((2 * Math.PI * 20 * time) / bar));
          const sections = { a: { clip: sample("bar", { loop }), bars: 1 } };
          audio.playScore(Score.from("s", { bpm, beatsPerBar: 1, sections }));
          at(4, () => Object.assign(audio.bus("music"), { rate: 0.5 }));
        },
        { seconds: 6, sampleRate: 48_000, input: { bpm, loop } },
      );
      expect(left.largestStep(0.1, 3.9)).toBeLessThan(0.02);
      for (const from of [4.1, 4.5, 4.9, 5.3])
        expect(left.rms(from, from + 0.4)).toBeCloseTo(0.354, 1);
    }
  });
}

test("a loop that does not fit its lap cross-fades, and a padded one keeps its attack", async ({
  render,
}) => {
  const play = (file) =>
    render(
      ({ audio, asset, sample, Score, input }) => {
        asset("drone", 0.37, (time) => Math.cos((2 * Math.PI * 3 * time) / 0.37));
        asset("padded", 1.04, (time) => Number(time < 0.002));
        const sections = { a: { clip: sample(input, { loop: true }), bars: 1 } };
        audio.playScore(Score.from("s", { bpm: 240, sections }));
      },
      { seconds: 3.5, input: file },
    );
  const [drone, padded] = [(await play("drone")).left, (await play("padded")).left];
  expect(drone.largestStep()).toBeLessThan(3 * SMOOTH);
  expect(drone.rms(3.1, 3.47)).toBeCloseTo(Math.SQRT1_2, 2);
  expect(padded.onsets()).toEqual([0, 1, 2, 3]);
  expect(padded.levels([1.001, 2.001, 3.001])).toEqual([1, 1, 1]);
});

test("a short loop and an endless repeat fill each lap, and end with the score", async ({
  render,
}) => {
  const { left, notes } = await render(
    ({ audio, asset, sample, notes, Score, RepeatContainerAudioClip }) => {
      asset("beat", 0.25, (time) => Number(time > 0.1 && time < 0.11));
      const cues = [{ time: 0, name: "beat" }];
      const sections = {
        a: { clip: sample("beat", { loop: true, cues }), bars: 1, next: "b" },
        b: {
          clip: RepeatContainerAudioClip.from(sample("click"), { interval: 0.4 }),
          bars: 1,
          next: null,
        },
      };
      notes.cues = 0;
      const music = audio.playScore(Score.from("s", { bpm: 240, sections }), {
        onCue: () => notes.cues++,
      });
      notes.reason = () => music.reason;
    },
    { seconds: 3 },
  );
  const onsets = left.onsets().map((time) => Number(time.toFixed(2)));
  expect(onsets).toEqual([0.1, 0.35, 0.6, 0.85, 1, 1.4, 1.8]);
  expect(notes).toEqual({ cues: 4, reason: "finished" });
});

for (const [fade, silent, level] of [
  [{ fadeOut: 2 }, "b", (share) => Math.cos(share)],
  [{ fadeIn: 2 }, "a", (share) => Math.sin(share)],
]) {
  test(`${Object.keys(fade)} runs from the change, across laps and whatever the pickup`, async ({
    render,
  }) => {
    const { left } = await render(
      ({ audio, at, asset, sample, Score, input: { fade, silent } }) => {
        asset("b", 1.1, (time) => Number(time >= 0.1));
        const sections = {
          a: { clip: sample(silent === "a" ? "hush" : "one"), bars: 1 },
          b: { clip: sample(silent === "b" ? "hush" : "b"), bars: 1, pickup: 0.1 },
        };
        const music = audio.playScore(Score.from("s", { bpm: 240, sections }));
        at(0.6, () => music.goTo("b", { on: "beat", ...fade }));
      },
      { seconds: 3, input: { fade, silent } },
    );
    for (const time of [0.8, 1.2, 1.9, 2.4]) {
      expect(left.at(time)).toBeCloseTo(level(((time - 0.75) * Math.PI) / 4), 1.7);
    }
  });
}

test("a restored bridge plays to its end, though the game asks on every frame", async ({
  render,
}) => {
  const { notes } = await render(
    ({ audio, at, sample, notes, Score }) => {
      const section = (bars) => ({ clip: sample("hush"), bars });
      const score = Score.from("s", {
        bpm: 240,
        sections: { a: section(1), bridge: section(4), b: section(1) },
        transitions: [{ from: "a", to: "b", via: "bridge" }],
      });
      let music = audio.playScore(score);
      at(0.5, () => music.goTo("b"));
      at(1.5, () => {
        const restore = music.save();
        music.stop();
        music = audio.playScore(score, { restore });
      });
      notes.times = [];
      for (const time of [1.6, 2.5, 4.5]) at(time, () => notes.times.push(music.goTo("b")));
    },
    { seconds: 5 },
  );
  expect(notes.times.map((time) => Number(time.toFixed(4)))).toEqual([5, 5, 5]);
});

test("stingers do not pile up, obey a cooldown, and play through the music's last fade", async ({
  render,
}) => {
  const { left } = await render(
    ({ audio, at, event, sample, Score }) => {
      const sections = { a: { clip: sample("hush"), bars: 1 } };
      const music = audio.playScore(Score.from("s", { bpm: 240, sections }));
      const hit = event("click", { cooldown: 1.5 });
      at(0.5, () => [1, 2, 3].map(() => music.stinger(hit)));
      at(1.5, () => music.stinger(hit));
      at(2.5, () => [music.stinger(hit), music.stop({ fade: 2 })]);
    },
    { seconds: 3.5 },
  );
  expect(left.onsets()).toEqual([1, 3]);
  expect(left.levels([1, 3], 2)).toEqual([1, 0.75]);
});

test("what would leave the beat is refused, and a refused restore plays nothing", async ({
  render,
}) => {
  const { left, notes } = await render(({ audio, sample, notes, Score }) => {
    const sections = { a: { clip: sample("one"), bars: 1 }, b: { clip: sample("hush"), bars: 1 } };
    const score = Score.from("s", { bpm: 240, sections });
    const music = audio.playScore(score, { section: "b" });
    const pending = { section: "b", via: "gone" };
    notes.codes = [
      () => Object.assign(music, { pitch: 100 }),
      () => music.goTo("c"),
      () => audio.playScore(score, { restore: { ...music.save(), section: "a", pending } }),
    ].map((call) => {
      try {
        return call() && "accepted";
      } catch (error) {
        return error.code;
      }
    });
  });
  expect(notes.codes).toEqual(["invalid-option", "unknown-section", "unknown-section"]);
  expect(left.peak(0.02)).toBe(0);
});
