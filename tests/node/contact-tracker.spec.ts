import { ContactTracker, crossings } from "heelstrike";
import { trackContacts } from "heelstrike/three";
import { AnimationClip, AnimationMixer, Object3D } from "three";
import { MARKUP, stage, warningsOf } from "../support/contact-stage.js";
import { expect, test } from "../support/fixtures.js";

const onContact = () => {};

test("crossings gives the caller's own contacts, and none from an unknown phase", () => {
  const [left, right] = MARKUP.clips.Walk.contacts;
  expect(crossings([left, right], 0.7, 0.3)).toEqual([right, left]);
  expect(crossings([left, right], 0.2, 0.3)[0]).toBe(left);
  expect(crossings([left, right], 0.3, 0.2, -0.1)).toEqual([left]);
  expect(crossings([left, right], null, 0.9)).toEqual([]);
  expect(() => crossings([{ name: "left" }], 0, 1)).toThrow("contacts[0].phase");
});

test("ContactTracker follows any animation system, and forgets a clip that stops", () => {
  const names = [];
  const tracker = new ContactTracker(MARKUP, { onContact: ({ name }) => names.push(name) });
  const at = (phase, travel) => tracker.update([{ clip: "Walk", phase, weight: 1, travel }], 0.1);
  for (const phase of [0.2, 0.3, 0.8, 0.1]) at(phase);
  expect(names.splice(0)).toEqual(["left", "right"]);
  tracker.update([], 0.1);
  at(0.5);
  tracker.resync();
  at(0.9);
  at(0.4, 0.01);
  expect(names).toEqual([]);
  at(0.2, -0.2);
  expect(names).toEqual(["left"]);
});

test("actions may be named by key, and an unknown name warns once", () => {
  const mixer = new AnimationMixer(new Object3D());
  const action = () => mixer.clipAction(new AnimationClip("mixamo.com", 1, [])).play();
  const clips = [];
  const warnings = warningsOf(() => {
    const tracker = trackContacts({ Walk: action() }, MARKUP, {
      onContact: ({ clip }) => clips.push(clip),
    });
    tracker.add(action());
    tracker.add(action());
    mixer.update(0.3);
    tracker.update(0.3);
  });
  expect(clips).toEqual(["Walk"]);
  expect(warnings).toEqual([expect.stringContaining('"mixamo.com"')]);
});

test("a callback may use the library, dispose its tracker, or throw", () => {
  const names = [];
  const scene = stage({
    onContact({ name }) {
      names.push(name);
      const inner = stage();
      inner.action("Run").play();
      inner.run(0.2);
      if (name === "start") throw new Error("from the game");
      if (name === "late") scene.tracker.dispose();
    },
  });
  scene.action("Edges").play();
  expect(() => scene.frame()).toThrow("from the game");
  scene.run(3, 23.5);
  expect(names).toEqual(["start", "early", "late"]);
});

test("a markup's other clips are read for its first tracker only, and an edit is still checked", () => {
  let reads = 0;
  const walk = { contacts: [{ name: "left", phase: 0.5 }] };
  const clips = {
    Walk: walk,
    get Run() {
      reads++;
      return MARKUP.clips.Run;
    },
  };
  const track = (more = {}) =>
    new ContactTracker({ clips, ...more }, { onContact }).update([{ clip: "Walk", phase: 0 }], 0);
  track();
  expect(reads).toBeGreaterThan(0);
  reads = 0;
  track();
  expect(reads).toBe(0);
  expect(() => track({ version: 9 })).toThrow("version 9");
  walk.contacts[0].phase = 2;
  expect(track).toThrow("clips.Walk.contacts[0].phase");
});

test("mistakes are refused at the call, by name", () => {
  const phase = (value) => ({ clips: { Walk: { contacts: [{ name: "left", phase: value }] } } });
  const cases = [
    [phase(1.5), { onContact }, "invalid-markup", "clips.Walk.contacts[0].phase"],
    [phase("0.5"), { onContact }, "invalid-markup", "clips.Walk.contacts[0].phase"],
    [{ format: "heelstrike-slices", clips: [] }, { onContact }, "invalid-markup", "format"],
    [{ version: 2, shiny: true, clips: {} }, { onContact }, "newer-version", "version 2"],
    [undefined, { onContact }, "invalid-markup", "markup"],
    [MARKUP, {}, "invalid-option", "onContact"],
    [MARKUP, { onContact, lookahead: 1 }, "invalid-option", "lookahead"],
    [MARKUP, { onContact, lookAhead: -1 }, "invalid-option", "lookAhead"],
  ];
  for (const [markup, options, code, culprit] of cases) {
    const message = expect.stringContaining(culprit);
    expect(() => trackContacts([], markup, options)).toThrow(
      expect.objectContaining({ code, message }),
    );
  }
  expect(() => trackContacts([{}], { $schema: "x", ...MARKUP }, { onContact })).toThrow(
    "AnimationAction",
  );
});
