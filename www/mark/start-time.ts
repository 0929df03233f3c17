const waitingForStarts = new Set<(when: number) => void>();
const { start } = AudioBufferSourceNode.prototype;
AudioBufferSourceNode.prototype.start = function (...args) {
  const [first] = waitingForStarts;
  first?.(Math.max(args[0] ?? 0, this.context.currentTime));
  start.apply(this, args);
};

/** The context time of the real `start()` that `play` brings about by the end of its task, if any. */
export function startTimeOf(play: () => void): Promise<number | undefined> {
  return new Promise((resolve) => {
    const settle = (when?: number) => {
      waitingForStarts.delete(settle);
      resolve(when);
    };
    waitingForStarts.add(settle);
    setTimeout(settle);
    play();
  });
}
