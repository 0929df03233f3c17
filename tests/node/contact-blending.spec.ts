import { LoopOnce } from "three";
import { stage } from "../support/contact-stage.js";
import { expect, test } from "../support/fixtures.js";

const gaps = (times) => times.slice(1).map((time, index) => time - times[index]);

test("strength is blended by weight, and is 1 where the markup has none", () => {
  const strength = (weights) => {
    const { action, run, heard } = stage();
    for (const [name, weight] of Object.entries(weights)) {
      action(name).play().weight = weight;
    }
    run(0.3);
    return heard[0].strength;
  };
  expect(strength({ Sneak: 0.5 })).toBeCloseTo(0.2);
  expect(strength({ Sneak: 0.75, Sprint: 0.25 })).toBeCloseTo(0.3);
  expect(strength({ Walk: 1 })).toBe(1);
  expect(strength({ Walk: 0.6, Sprint: 0.4 })).toBeCloseTo(0.6);
});

test("a landing fires both feet at its own strength, whenever it is faded into", () => {
  for (const lookAhead of [0, 0.1, 0.2]) {
    for (const from of ["Run", "Sprint", "Idle"]) {
      for (const fade of [0.1, 0.3]) {
        for (let start = 0; start < 40; start++) {
          const { action, run, kept } = stage({ lookAhead });
          const old = action(from, 0.65).play();
          run(1 + start / 60);
          action("Land").setLoop(LoopOnce, 1).play().crossFadeFrom(old, fade, false);
          run(1.2);
          const landed = kept().filter(({ clip }) => clip === "Land");
          const told = landed.map(({ name, strength }) => `${name} ${strength.toFixed(2)}`).join();
          if (told === "left 0.90,right 0.90") continue;
          throw new Error(
            `${from} at frame ${start}, over ${fade} s, ${lookAhead} s ahead: ${told}`,
          );
        }
      }
    }
  }
});

test("a gait's step that has not begun gives way to a landing that would double it", () => {
  const { action, run, kept } = stage({ lookAhead: 0.6 });
  const walk = action("Walk").play();
  run(0.3);
  // Its right foot comes 0.44 s from now, and the walk's 0.45.
  const land = action("Land", 4).setLoop(LoopOnce, 1).play().crossFadeFrom(walk, 4, false);
  land.time = 0.16;
  run(0.3);
  expect(kept().map(({ clip, name }) => `${clip} ${name}`)).toEqual(["Walk left", "Land right"]);
});

for (const lookAhead of [0, 0.1]) {
  test.describe(`with a look-ahead of ${lookAhead} s`, () => {
    test("two gaits at exactly 50/50 are one walker", () => {
      const { action, run, times, heard } = stage({ lookAhead });
      action("Walk").play().weight = 0.5;
      action("Run", 0.6).play().weight = 0.5;
      run(2);
      expect(times()).toEqual([250, 750, 1250, 1750]);
      expect(heard[0]).toMatchObject({ clip: "Walk", weight: 1, weights: { Walk: 0.5, Run: 0.5 } });
    });

    test("weights that flutter about 50/50 don't change the leader", () => {
      const { action, frame, times } = stage({ lookAhead });
      const [walk, sprint] = [action("Walk").play(), action("Run", 0.6).play()];
      for (let count = 0; count < 120; count++) {
        walk.weight = 0.5 + 0.03 * Math.cos(count);
        sprint.weight = 1 - walk.weight;
        frame();
      }
      expect(times()).toEqual([250, 750, 1250, 1750]);
    });

    test("no cross-fade doubles or drops a step, whenever it starts", () => {
      for (const [from, to] of [
        [1, 0.6],
        [0.6, 1],
        [1, 1],
      ]) {
        for (const [fade, warp] of [
          [0.1, false],
          [0.3, false],
          [1, false],
          [0.5, true],
        ]) {
          for (let start = 60; start < 120; start += 1) {
            const { action, run, times } = stage({ lookAhead });
            const [old, next] = [action("Walk", from).play(), action("Run", to)];
            run(start / 60);
            next.time = (((start * 7) % 10) / 10) * to;
            next.play().crossFadeFrom(old, fade, warp);
            run(2.5);
            const each = gaps(times().sort((a, b) => a - b));
            const [least, most] = [Math.min(...each), Math.max(...each)];
            if (least < 240 * Math.min(from, to) || most > 900 * Math.max(from, to)) {
              throw new Error(`${from} s to ${to} s over ${fade} s from frame ${start}: ${each}`);
            }
          }
        }
      }
    });

    test("gaits in step keep their feet alternating through a fade", () => {
      for (let start = 0; start < 60; start++) {
        const { action, run, names } = stage({ lookAhead });
        const [walk, sprint] = [action("Walk").play(), action("Run")];
        run(1 + start / 60);
        sprint.syncWith(walk).play().crossFadeFrom(walk, 0.3, false);
        run(2.9 - start / 60);
        expect(names(), `from frame ${start}`).toBe("left right ".repeat(4).trim());
      }
    });

    test("an upper-body clip fires alongside, however light", () => {
      const { action, run, names } = stage({ lookAhead });
      action("Walk").play();
      action("Lopsided").play().weight = 0.3;
      run(1);
      expect(names()).toBe("tap left right");
    });

    test("a gait that fades into idle falls silent below minWeight", () => {
      const { action, run, names } = stage({ lookAhead, minWeight: 0.5 });
      action("Idle").play().crossFadeFrom(action("Walk").play(), 1, false);
      run(2);
      expect(names()).toBe("left");
    });
  });
}
