// Runs in the page: jobs whose cost must grow no faster than their size.
import {
  AudioEngine,
  ContactTracker,
  EventDescription,
  RandomContainerAudioClip,
  SampleAudioClip,
} from "heelstrike";

interface Job {
  /** The size at 1×. */
  size: number;
  /** Sets the job up on a running engine, and returns the part that is timed. */
  prepare(audio: AudioEngine, size: number): Work | Promise<Work>;
}

type Work = () => unknown;

const times = <T>(count: number, make: (index: number) => T) =>
  Array.from({ length: count }, (_, index) => make(index));

export const JOBS = {
  "unload n preloaded events, one by one": {
    size: 500,
    async prepare(audio, size) {
      const buffer = audio.context.createBuffer(1, 128, audio.context.sampleRate);
      const events = times(size, (index) => {
        audio.setAsset(`${index}.wav`, buffer);
        return EventDescription.from(`${index}`, SampleAudioClip.from(`${index}.wav`));
      });
      await audio.preload(events);
      return () => {
        for (const event of events) audio.unload(event);
        if (audio.stats().decodedBytes > 0) throw new Error("Some files were not unloaded");
      };
    },
  },

  "make n emitters for an event of n/10 clips": {
    size: 500,
    prepare(audio, size) {
      const clips = times(size / 10, (index) => SampleAudioClip.from(`${index}.wav`));
      const event = EventDescription.from("steps", RandomContainerAudioClip.from(clips));
      return () => times(size, () => audio.createEmitter({ event }));
    },
  },

  "make n trackers for a markup of n/10 clips": {
    size: 500,
    prepare(_audio, size) {
      const clip = () => ({ contacts: times(2, (foot) => ({ name: `${foot}`, phase: foot / 2 })) });
      const clips = Object.fromEntries(times(size / 10, (index) => [`${index}`, clip()]));
      const markup = { clips };
      return () =>
        times(size, () => {
          new ContactTracker(markup, { onContact() {} }).update([{ clip: "0", phase: 0.1 }], 0);
        });
    },
  },
} satisfies Record<string, Job>;

type JobName = keyof typeof JOBS;

let engine: AudioEngine | undefined;

/** Sets a job up on an engine of its own, and returns the part that is timed. */
export async function prepareJob(name: JobName, scale: number): Promise<Work> {
  const job: Job = JOBS[name];
  const pause = () => new Promise((wake) => setTimeout(wake, 10));
  engine?.dispose();
  engine = new AudioEngine();
  while (engine.context.currentTime === 0) await pause();
  const work = await job.prepare(engine, job.size * scale);
  globalThis.gc?.();
  await pause();
  return work;
}
