import { expect, test } from "./fixture.js";

test("a long sequence is gapless with few sources, no timers, and a stalled frame", async ({
  tape,
  playbacks,
}) => {
  const { left, notes } = await tape(
    async ({ audio, context, event, sample, busy, reach, notes, SequenceContainerAudioClip }) => {
      const clips = Array(2000).fill(sample("one", { end: 0.05 }));
      const sequence = event(SequenceContainerAudioClip.from(clips));
      // The engine's own timer never fires, which is worse than any hidden tab.
      const { setInterval } = globalThis;
      globalThis.setInterval = () => 0;
      audio.playEvent(sequence);
      globalThis.setInterval = setInterval;
      await sleep(0.1);
      notes.began = context.currentTime;
      await reach(notes.began + 3.5);
      busy(1.5);
      await reach(notes.began + 7);
    },
  );
  // On a busy machine, the very first sources may reach the audio thread late.
  const heard = left.between(notes.began + 0.5, notes.began + 7);
  expect(heard).toHaveLength(6.5 * left.sampleRate);
  expect(heard.filter((sample) => Math.abs(sample - 1) > 1e-3)).toHaveLength(0);
  // Seven seconds have been heard, and three more are scheduled.
  expect((await playbacks.read()).length).toBeLessThan(260);
});
