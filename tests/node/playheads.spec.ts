import { LoopOnce, LoopPingPong, LoopRepeat } from "three";
import { stage, warningsOf } from "../support/contact-stage.js";
import { expect, test } from "../support/fixtures.js";

const SETUPS = [false, true].flatMap((older) =>
  [0, 0.1].map((lookAhead) => ({ older, lookAhead })),
);

for (const setup of SETUPS) {
  const release = setup.older ? "an older three's" : "a real";
  test.describe(`on ${release} mixer, with a look-ahead of ${setup.lookAhead} s`, () => {
    test("each contact comes once, with its time, at any frame rate", () => {
      for (const fps of [4, 7, 30, 60, 240]) {
        const { action, run, names, times } = stage(setup);
        action("Walk").play();
        run(2, fps);
        expect(names()).toBe("left right left right");
        expect(times()).toEqual([250, 750, 1250, 1750]);
      }
    });

    test("a negative time scale plays the contacts backwards", () => {
      const { action, run, names, times } = stage(setup);
      action("Walk").play().timeScale = -1;
      run(3);
      expect(names()).toBe("right left right left right left");
      expect(times()).toEqual([250, 750, 1250, 1750, 2250, 2750]);
    });

    test("ping-pong fires at the mirrored pose, whichever way it starts", () => {
      for (const timeScale of [1, -1]) {
        const { action, run, times } = stage(setup);
        action("Lopsided").setLoop(LoopPingPong, Infinity).play().timeScale = timeScale;
        run(4);
        expect(times()).toEqual(timeScale > 0 ? [200, 1800, 2200, 3800] : [800, 1200, 2800, 3200]);
      }
    });

    test("a clip that plays once gives its first and last contacts, and no second start", () => {
      for (const clampWhenFinished of [false, true]) {
        const { action, run, names, times, heard } = stage(setup);
        Object.assign(action("Edges").setLoop(LoopOnce, 1).play(), { clampWhenFinished });
        run(2, 23.5);
        expect(names()).toBe("start early late end");
        expect(times()).toEqual([0, 5, 995, 1000]);
        expect(heard.map((contact) => contact.weight)).toEqual([1, 1, 1, 1]);
      }
    });

    test("a listener that stops or restarts a finished clip loses none of its last contacts", () => {
      for (const [react, after] of [
        [(shot) => shot.stop(), ""],
        [(shot) => shot.reset().play(), " start early"],
      ]) {
        const { action, mixer, run, names, times } = stage(setup);
        mixer.addEventListener("finished", (event) => react(event.action));
        action("Edges").setLoop(LoopOnce, 1).play();
        run(1.5, 23.5);
        expect(names()).toBe(`start early late end${after}`);
        expect(times().slice(0, 4)).toEqual([0, 5, 995, 1000]);
      }
    });

    test("a clip that plays once backwards gives them in reverse", () => {
      const { action, run, names } = stage(setup);
      Object.assign(action("Edges").setLoop(LoopOnce, 1).play(), { time: 1, timeScale: -1 });
      run(2, 23.5);
      expect(names()).toBe("end late early start");
    });

    test("the last repetition does not start another", () => {
      const { action, run, heard } = stage(setup);
      action("Edges").setLoop(LoopRepeat, 3).play();
      run(4, 23.5);
      for (const name of ["start", "early", "late", "end"]) {
        expect(
          heard.filter((contact) => contact.name === name),
          name,
        ).toHaveLength(3);
      }
    });

    test("a frame longer than the cycle gives each contact once", () => {
      for (const laps of [1, 1.05, 7.05]) {
        const { action, frame, heard } = stage(setup);
        action("Walk").play();
        frame(0.05);
        frame(laps);
        expect(heard.map((contact) => contact.name)).toEqual(["left", "right"]);
      }
    });

    test("a reset, a setTime or a write to time replays nothing", () => {
      const seeks = [
        ({ walk }) => walk.reset(),
        ({ walk }) => walk.stop().play(),
        ({ walk }) => Object.assign(walk, { time: 0.9 }),
        ({ mixer }) => mixer.setTime(7),
      ];
      for (const seek of seeks) {
        const { action, mixer, run, names } = stage(setup);
        const walk = action("Walk").play();
        run(0.4);
        seek({ walk, mixer });
        run(0.1);
        expect(names()).toBe("left");
        run(0.3);
        expect(names()).toBe("left left");
      }
    });

    test("a reset plays a contact at phase 0 again", () => {
      const { action, run, names } = stage(setup);
      const shot = action("Edges").setLoop(LoopOnce, 1).play();
      run(0.3);
      shot.reset();
      run(0.3);
      expect(names()).toBe("start early start early");
    });

    test("a weightless, unplayed, paused or zero-length clip is silent", () => {
      const { action, run, heard } = stage(setup);
      action("Walk").play().weight = 0;
      action("Run");
      action("Lopsided").play().paused = true;
      action("Edges", 0).play();
      run(2);
      expect(heard).toEqual([]);
    });

    test("the mixer's own time scale counts", () => {
      const { action, mixer, run, times } = stage(setup);
      action("Walk").play();
      mixer.timeScale = 2;
      run(1);
      expect(times()).toEqual([125, 375, 625, 875]);
    });

    test("a clip that waits for startAt is silent until then", () => {
      const { action, run, names, times } = stage(setup);
      action("Edges").startAt(0.51).play();
      run(1);
      expect(names()).toBe("start early");
      expect(times()).toEqual([510, 515]);
    });

    test("with driven, a playhead that is set on every frame plays", () => {
      const drivers = [
        (walk, mixer, time) => {
          walk.time = time % 1;
          mixer.update(0);
        },
        (_, mixer, time) => mixer.setTime(time),
      ];
      for (const drive of drivers) {
        const { action, mixer, tracker, frame, names, times } = stage({ ...setup, driven: true });
        const walk = action("Walk").play();
        for (let count = 1; count <= 120; count++)
          frame(1 / 60, () => drive(walk, mixer, count / 60));
        expect(times()).toEqual([250, 750, 1250, 1750]);
        tracker.resync();
        frame(1 / 60, () => drive(walk, mixer, 2.4));
        for (let count = 1; count <= 12; count++)
          frame(1 / 60, () => drive(walk, mixer, 2.4 - count / 60));
        expect(names()).toBe("left right left right left");
      }
    });

    test("with driven, a playhead that is set in steps keeps its time", () => {
      const { action, mixer, frame, times } = stage({ ...setup, driven: true });
      action("Walk").play();
      for (let count = 1; count <= 120; count++)
        frame(1 / 60, () => void mixer.setTime(Math.floor(count / 4) / 15));
      expect(times()).toEqual([250, 750, 1250, 1750]);
    });

    test("with driven, a clip that plays once gives its last contacts", () => {
      const { action, mixer, frame, names } = stage({ ...setup, driven: true });
      action("Edges").setLoop(LoopOnce, 1).play();
      for (let count = 1; count <= 40; count++)
        frame(1 / 23.5, () => void mixer.setTime(count / 23.5));
      expect(names()).toBe("start early late end");
    });

    test("without driven, a playhead that is set on every frame is scrubbing, and one warning says so", () => {
      const { action, mixer, frame, heard } = stage(setup);
      const walk = action("Walk").play();
      const warnings = warningsOf(() => {
        for (let count = 1; count <= 120; count++) {
          walk.time = (count / 40) % 1;
          frame(1 / 60, () => void mixer.update(1 / 60));
        }
      });
      expect(heard).toEqual([]);
      expect(warnings).toEqual([expect.stringContaining("driven: true")]);
    });

    test("a delta that is not the mixer's gives one warning, and a resting mixer none", () => {
      for (const [given, count] of [
        [1 / 50, 1],
        [0, 0],
        [1 / 60, 0],
      ]) {
        const { action, mixer, frame } = stage(setup);
        action("Walk").play();
        action("Run").play();
        const warnings = warningsOf(() => {
          for (let left = 200; left > 0; left--) frame(1 / 60, () => void mixer.update(given));
        });
        expect(warnings).toEqual(Array(count).fill(expect.stringContaining("same delta")));
      }
    });

    test("a clip that is started part-way, after the mixer has run, plays on from there", () => {
      const { action, mixer, frame, run, names } = stage(setup);
      const walk = action("Walk");
      frame(1 / 60, () => {
        mixer.update(1 / 60);
        walk.play().time = 0.26;
      });
      run(0.6);
      expect(names()).toBe("right");
    });
  });
}

test("the pose is at the contact's phase when it is reported", () => {
  const { action, run, heard } = stage();
  action("Lopsided").setLoop(LoopPingPong, 5).play();
  run(8, 200);
  expect(heard).toHaveLength(5);
  for (const { pose } of heard) expect(Math.abs(pose - 0.2)).toBeLessThan(0.0051);
});
