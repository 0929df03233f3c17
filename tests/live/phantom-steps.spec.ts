import { expect, test } from "./fixture.js";

/** A walker who steps every 500 ms, on a look-ahead far longer than its sounds need. */
async function walkThenFreeze({
  audio,
  context,
  event,
  sample,
  ContactTracker,
  reach,
  notes,
  input,
}) {
  await until(() => context.getOutputTimestamp().contextTime > 0);
  const step = event(sample("one", { attack: input.attack }));
  const contacts = [0.25, 0.75].map((phase) => ({ name: `${phase}`, phase }));
  const steps = [];
  const tracker = new ContactTracker(
    { clips: { Walk: { contacts } } },
    {
      lookAhead: 2.05,
      onContact: ({ time, signal }) => {
        const instance = audio.playEvent(step, { at: time, signal, maxLate: Infinity });
        steps.push({ signal, instance });
      },
    },
  );
  // The frames have times of their own, so a busy machine changes nothing.
  let now = performance.now() + input.delay;
  const frame = (phase) => {
    now += 10;
    tracker.update([{ clip: "Walk", phase }], 0.01, now);
  };
  for (const phase of [0.22, 0.23]) frame(phase);
  notes.announced = steps.length;
  await reach(context.currentTime + 0.05);
  frame(0.23);
  notes.aborted = steps.map(({ signal }) => signal.aborted);
  const endings = await Promise.all(steps.map((step) => Promise.race([step.instance.ended, null])));
  notes.ended = endings.map((ending) => ending === "cancelled");
  frame(0.24);
  notes.again = steps.length - notes.announced;
  tracker.dispose();
  await sleep(0.3);
}

test("a walker who freezes leaves no step, however near, whose sound has not begun", async ({
  tape,
}) => {
  const input = { attack: 0, delay: 5000 };
  const { left, notes } = await tape(walkThenFreeze, { input });
  const all = Array(5).fill(true);
  expect(notes).toEqual({ announced: 5, aborted: all, ended: all, again: 5 });
  expect(left.peak()).toBe(0);
});

test("a step whose sound has begun stands, and is not played twice", async ({ tape }) => {
  // The first two steps are nearer than their attack is long, so they start at once.
  const input = { attack: 0.9, delay: 0 };
  const { notes } = await tape(walkThenFreeze, { input });
  expect(notes.aborted.slice(0, 2)).toEqual([false, false]);
  expect(notes.aborted.at(-1)).toBe(true);
  expect(notes.ended).toEqual(notes.aborted);
  expect(notes.again).toBe(notes.aborted.filter(Boolean).length);
});
