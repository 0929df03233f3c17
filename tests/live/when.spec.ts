import { expect, test } from "./fixture.js";

test("on a live context, a sound starts on the sample that `when` names", async ({
  tape,
  playbacks,
}) => {
  const { left, right, notes } = await tape(async ({ audio, context, event, reach, notes }) => {
    notes.when = Math.ceil(context.currentTime * 4 + 2) / 4;
    audio.playEvent(event("click"), { when: notes.when });
    await reach(notes.when + 0.1);
  });
  for (const ear of [left, right]) expect(ear.impulses()).toEqual([notes.when]);
  expect(await playbacks.read()).toMatchObject([{ when: notes.when, cancelled: false }]);
});
