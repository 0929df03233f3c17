import { expect, RATE, SMOOTH, test } from "./fixture.js";

const BEAT = 60 / 137;
const BAR = 7 * BEAT;
const START = 0.1;

/** Each attack's time, to a fraction of a sample: browsers spread a start between two samples. */
function attacks(signal) {
  return signal.onsets().map((onset) => {
    const part = [...signal.between(onset, onset + 0.002)].map(Math.abs);
    const middle = part.reduce((sum, value, at) => sum + value * at, 0);
    return onset + middle / part.reduce((sum, value) => sum + value) / signal.sampleRate;
  });
}

function expectTimes(signal, wanted) {
  const heard = attacks(signal);
  expect(heard).toHaveLength(wanted.length);
  const errors = heard.map((time, index) => Math.abs(time - wanted[index]) * signal.sampleRate);
  expect(Math.max(...errors)).toBeLessThanOrEqual(1);
}

test("after ten minutes at 137 in 7/8, every downbeat is within a sample", async ({ render }) => {
  const { left } = await render(
    ({ audio, asset, sample, Score }) => {
      // Longer than the bar, as a codec's padding makes it.
      asset("bar", 3.13, (time) => Number(time === 0));
      const sections = { a: { clip: sample("bar"), bars: 1 } };
      audio.playScore(Score.from("s", { bpm: 137, beatsPerBar: 7, sections }), { when: 0.1 });
    },
    { seconds: 600, sampleRate: 8000 },
  );
  const laps = Math.ceil((600 - START) / BAR);
  expectTimes(
    left,
    Array.from({ length: laps }, (_, lap) => START + lap * BAR),
  );
});

for (const [on, point] of [
  ["now", undefined],
  ["beat", START + 2 * BEAT],
  [3, START + 3 * BEAT],
  ["bar", START + BAR],
  ["end", START + 2 * BAR],
]) {
  test(`a change on ${on} lands within a sample of its point, with no click`, async ({
    render,
  }) => {
    const change = (sounding) =>
      render(
        ({ audio, at, sample, notes, Score, input: { on, sounding } }) => {
          const a = { clip: sample(sounding === "old" ? "one" : "hush", { loop: true }), bars: 2 };
          const b = { clip: sample(sounding === "new" ? "click" : "hush"), bars: 1, bpm: 200 };
          const score = Score.from("s", { bpm: 137, beatsPerBar: 7, sections: { a, b } });
          const music = audio.playScore(score, { when: 0.1 });
          at(0.7, () => {
            notes.time = music.goTo("b", { on });
          });
        },
        { seconds: 8.5, input: { on, sounding } },
      );
    const { left, notes } = await change("new");
    const time = point ?? 0.7;
    expect(Math.abs(notes.time - time) * RATE).toBeLessThanOrEqual(1);
    expectTimes(
      left,
      [0, 1, 2, 3].map((lap) => time + lap * 2.1).filter((at) => at < 8.5),
    );

    const old = (await change("old")).left;
    expect(old.levels([time - 0.02, time + 0.02])).toEqual([1, 0]);
    expect(old.largestStep(0.2, time + 1)).toBeLessThan((SMOOTH * Math.PI) / 2);
  });
}

test("a cross-fade keeps the power even", async ({ render }) => {
  const fade = (silent) =>
    render(
      ({ audio, at, sample, Score, input }) => {
        const section = (name) => ({
          clip: sample(name === input ? "hush" : "one", { loop: true }),
          bars: 8,
        });
        const sections = { a: section("a"), b: section("b") };
        const transitions = [{ to: "b", on: "beat", fadeIn: 1, fadeOut: 1 }];
        const music = audio.playScore(Score.from("s", { bpm: 120, sections, transitions }));
        at(0.2, () => music.goTo("b"));
      },
      { seconds: 2, input: silent },
    );
  const [going, coming] = [(await fade("b")).left, (await fade("a")).left];
  for (const share of [0, 0.1, 0.25, 0.5, 0.75, 0.9, 1.1]) {
    const angle = (Math.min(share, 1) * Math.PI) / 2;
    expect(Math.abs(going.at(0.5 + share) - Math.cos(angle))).toBeLessThan(0.01);
    expect(Math.abs(coming.at(0.5 + share) - Math.sin(angle))).toBeLessThan(0.01);
  }
});

test("a pickup leads into the downbeat, a bridge plays once, and a tail rings on", async ({
  render,
}) => {
  const { left, notes } = await render(
    ({ audio, at, asset, sample, notes, Score }) => {
      // At 240, a bar is one second. Each file is a level of its own, and longer than its bars.
      asset("a", 1.25, () => 0.1);
      asset("bridge", 1, () => 0.2);
      asset("b", 1.4, () => 0.4);
      const score = Score.from("s", {
        bpm: 240,
        sections: {
          a: { clip: sample("a"), bars: 1 },
          bridge: { clip: sample("bridge"), bars: 1 },
          b: { clip: sample("b"), bars: 1, pickup: 0.4, next: null },
        },
        transitions: [{ from: "a", to: "b", on: "end", via: "bridge" }],
      });
      const music = audio.playScore(score);
      at(1.5, () => music.goTo("b"));
      notes.reason = () => music.reason;
    },
    { seconds: 4.5 },
  );
  expect(left.levels([0.5, 1.1, 1.5, 2.1, 2.4, 2.7, 3.5, 4.1])).toEqual([
    0.1, 0.2, 0.1, 0.3, 0.2, 0.6, 0.4, 0,
  ]);
  expect(notes.reason).toBe("finished");
});

test("keepPosition enters the new section at the same place", async ({ render }) => {
  const { left } = await render(
    ({ audio, at, sample, Score }) => {
      const sections = {
        a: { clip: sample("hush"), bars: 1 },
        b: { clip: sample("ramp"), bars: 1 },
      };
      const music = audio.playScore(Score.from("s", { bpm: 240, sections }));
      at(0.3, () => music.goTo("b", { on: "beat", keepPosition: true }));
    },
    { seconds: 1.5 },
  );
  expect(left.levels([0.45, 0.6, 0.9, 1.2])).toEqual([0, 0.6, 0.9, 0.2]);
  expect(left.largestStep(0.4, 0.9)).toBeLessThan(SMOOTH);
});

test("the last request wins, and asking for the section that plays calls a change off", async ({
  render,
}) => {
  const { left } = await render(
    ({ audio, at, asset, sample, Score }) => {
      const section = (level) => {
        asset(`${level}`, 1, () => level);
        return { clip: sample(`${level}`), bars: 1 };
      };
      const sections = { a: section(0.1), b: section(0.2), c: section(0.4) };
      const music = audio.playScore(Score.from("s", { bpm: 240, sections }));
      at(0.2, () => music.goTo("b"));
      at(0.6, () => music.goTo("a"));
      at(1.2, () => music.goTo("b"));
      at(1.6, () => music.goTo("c"));
    },
    { seconds: 3 },
  );
  expect(left.between(0.1, 1.99).filter((value) => Math.abs(value - 0.1) > 1e-3)).toHaveLength(0);
  expect(left.levels([2.02, 2.9])).toEqual([0.4, 0.4]);
});

test("stems stay locked to the sample while a parameter fades them", async ({ render }) => {
  const { left } = await render(
    ({ audio, at, asset, sample, Score, AnimationCurve, BlendContainerAudioClip }) => {
      // The second stem is the first upside down, so they cancel only if they are in step.
      const wave = (time) => Math.sin(2 * Math.PI * 3000 * time);
      asset("up", 1.7, wave);
      asset("down", 1.7, (time) => -wave(time));
      const bindings = [{ parameter: "danger", curve: AnimationCurve.linear(0, 0, 1, 1) }];
      const clip = BlendContainerAudioClip.from([sample("up"), sample("down", { bindings })]);
      const music = audio.playScore(
        Score.from("s", { bpm: 137, sections: { a: { clip, bars: 1 } } }),
      );
      at(2.2, () => music.setParameter("danger", 1, { duration: 0.3 }));
    },
    { seconds: 5 },
  );
  expect(left.rms(1.9, 2.2)).toBeGreaterThan(0.6);
  expect(left.peak(2.6)).toBeLessThan(0.001);
});

test("a stinger's attack and a sound at next() land on the grid", async ({ render }) => {
  const { left } = await render(
    ({ audio, at, asset, event, sample, Score }) => {
      asset("swell", 0.5, (time) => Number(time === 0.25));
      const sections = { a: { clip: sample("hush"), bars: 4 } };
      const score = Score.from("s", { bpm: 137, beatsPerBar: 7, sections });
      const music = audio.playScore(score, { when: 0.1 });
      // The beat at 0.98 s is too near for the swell, so it takes the one after.
      at(0.8, () => music.stinger(event(sample("swell", { attack: 0.25 })), { on: "beat" }));
      at(2, () => audio.playEvent(event("click", { id: "hit" }), { when: music.next("bar") }));
    },
    { seconds: 4 },
  );
  expectTimes(left, [START + 3 * BEAT, START + BAR]);
});

test("the grid moves with a pause and a bus's rate, and a saved state goes on from there", async ({
  render,
}) => {
  const { left, notes } = await render(
    ({ audio, at, asset, sample, notes, Score }) => {
      asset("blip", 0.1, (time) => Number(time < 0.01));
      const sections = { a: { clip: sample("blip"), bars: 1 } };
      const score = Score.from("s", { bpm: 240, sections });
      const music = audio.playScore(score);
      at(0.5, () => music.pause());
      at(0.8, () => music.resume());
      at(1.8, () => Object.assign(audio.bus("music"), { rate: 2 }));
      at(2.7, () => {
        notes.position = music.position;
        const restore = JSON.parse(JSON.stringify(music.save()));
        music.stop();
        audio.bus("music").rate = 1;
        audio.playScore(score, { restore, when: 3 });
      });
    },
    { seconds: 4 },
  );
  const onsets = left.onsets();
  expect(onsets).toHaveLength(5);
  for (const [index, time] of [0, 1.3, 2.05, 2.55, 3.7].entries()) {
    expect(onsets[index]).toBeCloseTo(time, 1.6);
  }
  expect(notes.position).toMatchObject({ section: "a", bar: 0, beat: 1 });
});

test("music keeps its voice among louder effects, and ducks like anything else", async ({
  render,
}) => {
  const { left } = await render(
    ({ audio, at, event, loop, sample, Score, DuckingRule }) => {
      const sections = { a: { clip: sample("one", { loop: true }), bars: 8 } };
      audio.playScore(Score.from("s", { bpm: 120, sections }), { gain: -20 });
      at(0.2, () => {
        for (let index = 0; index < 40; index++) audio.playEvent(event("hush", { id: `${index}` }));
      });
      audio.addDucker(
        DuckingRule.from({ triggerBusId: "ambient", targetBusId: "music", duckDb: -20 }),
      );
      at(1.3, () => {
        audio.playEvent(loop("hush", { id: "line", busId: "ambient" }));
      });
    },
    { seconds: 2, engine: { maxVoices: 8 } },
  );
  expect(left.levels([0.1, 0.5, 1.25, 1.9])).toEqual([0.1, 0.1, 0.1, 0.01]);
});
