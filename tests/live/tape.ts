// Runs in the page.

/** Records all that is connected to `node`. It resolves once the context is running. */
export async function startTape(context) {
  await context.audioWorklet.addModule("/tests/live/tape-processor.js");
  const node = new AudioWorkletNode(context, "tape", {
    channelCount: 2,
    channelCountMode: "explicit",
  });
  node.connect(context.destination);
  const nextMessage = () =>
    new Promise((resolve) => {
      node.port.onmessage = ({ data }) => resolve(data);
    });
  await Promise.all([nextMessage(), context.resume()]);
  return {
    node,
    /** Both channels, in which index 0 is the context's time 0, and when each block was rendered. */
    stop() {
      node.port.postMessage("stop");
      return nextMessage();
    },
  };
}
