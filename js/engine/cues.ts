/** A cue of a sample, as it is heard. */
export interface CueEvent {
  name: string;
  text?: string;
  /** When it was heard, in milliseconds on the `performance.now()` clock. */
  time: number;
}

interface PendingCue {
  cue: Omit<CueEvent, "time">;
  audioTime: number;
  listener: (cue: CueEvent) => void;
}

/**
 * Cues that have been rendered, and are on their way to the speakers.
 * @internal
 */
export class CueQueue {
  pending: PendingCue[] = [];

  /** `heard` is the moment of the audio clock that is leaving the speakers. */
  deliver(heard: number): void {
    const now = performance.now();
    const due = this.pending.filter(({ audioTime }) => audioTime <= heard);
    this.pending = this.pending.filter(({ audioTime }) => audioTime > heard);
    for (const { cue, audioTime, listener } of due.sort((a, b) => a.audioTime - b.audioTime)) {
      try {
        listener({ ...cue, time: now - 1000 * (heard - audioTime) });
      } catch (error) {
        console.error(error);
      }
    }
  }
}
