// Runs in the page.
const { connect, disconnect } = AudioNode.prototype;
const timed = new WeakMap();

/**
 * Makes each connection of a context pass sound only from its `connect` until its `disconnect`, by
 * that context's clock. So calls that are made ahead of a render don't change its past.
 */
export function timeConnections(context) {
  timed.set(context, new Map());

  AudioNode.prototype.connect = function (target, output = 0, ...input) {
    const links = timed.get(this.context);
    if (!links) return connect.call(this, target, output, ...input);
    const own = links.get(this) ?? [];
    const isSame = (link) =>
      link.target === target && link.output === output && link.input === (input[0] ?? 0);
    if (!own.some(isSame)) {
      const since = this.context.currentTime;
      const gate = new GainNode(this.context, { gain: 0 });
      gate.gain.setValueAtTime(1, since);
      connect.call(this, gate, output);
      connect.call(gate, target, 0, ...input);
      links.set(this, [...own, { target, output, input: input[0] ?? 0, gate, since }]);
    }
    return target;
  };

  AudioNode.prototype.disconnect = function (...args) {
    const links = timed.get(this.context);
    if (!links) return disconnect.apply(this, args);
    const own = links.get(this) ?? [];
    const gone = own.filter((link) => !args.length || [link.target, link.output].includes(args[0]));
    for (const { gate, since } of gone) {
      // One that never passed sound must really go, or it might close a circle.
      if (since === this.context.currentTime) disconnect.call(gate);
      else gate.gain.setValueAtTime(0, this.context.currentTime);
    }
    links.set(
      this,
      own.filter((link) => !gone.includes(link)),
    );
  };
}
