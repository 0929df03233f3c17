/** How many `await`s a game may put between a play and its settings, and still be in time. */
const AWAITS = 8;

/** Resolves when the present task has run, with the promises that it has already settled. */
export async function taskEnd(): Promise<void> {
  for (let turn = 0; turn < AWAITS; turn++) await undefined;
}

/** Calls back at a time on the audio clock. Unlike a timer, a hidden tab does not put it off. */
export function atAudioTime(context: BaseAudioContext, time: number, callback: () => void): void {
  const silence = new ConstantSourceNode(context, { offset: 0 });
  silence.onended = () => {
    silence.disconnect();
    callback();
  };
  // A source runs only while it leads somewhere.
  silence.connect(context.destination);
  silence.start();
  silence.stop(time);
}
