const POLL_MS = 10;
/** A preload waits no longer than this. Sounds pan by equal power until the data has loaded. */
const LONGEST_WAIT_MS = 2000;

/**
 * Until the browser has loaded its data, which begins with the first HRTF panner, a live one is
 * silent or, in Chromium, passes sound through. Nothing says when that is done, so a tone is played
 * on the right of one until the two ears differ.
 * @internal
 */
export class HrtfLoader {
  /** Settles once the data has loaded, or at once where only a gesture could tell. */
  readonly waited: Promise<unknown>;
  /** The browser keeps the data only while it has a panner. */
  readonly panner: PannerNode;

  constructor(context: BaseAudioContext, signal: AbortSignal, onLoad: () => void) {
    this.panner = new PannerNode(context, { panningModel: "HRTF", positionX: 1 });
    const loaded = listen(context, this.panner, signal).then(onLoad);
    const mayRun = context.state === "running" || navigator.userActivation?.hasBeenActive;
    this.waited = Promise.race([loaded, pause(mayRun ? LONGEST_WAIT_MS : 0)]);
  }
}

async function listen(context: BaseAudioContext, panner: PannerNode, signal: AbortSignal) {
  const tone = new OscillatorNode(context);
  const analyser = new AnalyserNode(context);
  const heard = new Float32Array(analyser.fftSize);
  const ears = tone.connect(panner).connect(context.createChannelSplitter());
  ears.connect(analyser);
  ears.connect(new GainNode(context, { gain: -1 }), 1).connect(analyser);
  tone.start();
  while (!signal.aborted && !heard.some((sample) => sample > 0.001)) {
    await (context.state === "running"
      ? pause(POLL_MS)
      : new Promise((wake) => context.addEventListener("statechange", wake, { once: true })));
    analyser.getFloatTimeDomainData(heard);
  }
  tone.stop();
  panner.disconnect();
}

function pause(milliseconds: number): Promise<void> {
  return new Promise((wake) => setTimeout(wake, milliseconds));
}
