// Runs in the page: jobs whose cost must grow no faster than their size.
import {
  AnimationCurve,
  AudioEngine,
  BlendContainerAudioClip,
  BusDefinition,
  ContactTracker,
  DuckingRule,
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

const pause = () => new Promise((wake) => setTimeout(wake, 10));

/** Adds a ducker, and returns events on the bus that triggers it. */
function duckingEvents(audio: AudioEngine) {
  const { sampleRate } = audio.context;
  audio.setAsset("quiet.wav", audio.context.createBuffer(1, sampleRate / 10, sampleRate));
  audio.addDucker(DuckingRule.from({ triggerBusId: "effects", targetBusId: "music" }));
  const hum = SampleAudioClip.from("quiet.wav", { loop: true });
  const curves = [AnimationCurve.linear(0, 1, 1, 0.1), AnimationCurve.linear(0, 0.1, 1, 1)];
  const layers = BlendContainerAudioClip.from([hum, hum], { parameter: "rpm", live: true, curves });
  return {
    shot: EventDescription.from("shot", SampleAudioClip.from("quiet.wav")),
    motor: EventDescription.from("motor", layers),
  };
}

function playMotors(audio: AudioEngine, count: number) {
  const { motor } = duckingEvents(audio);
  return times(count, () => audio.playEvent(motor));
}

/** Each is a task of its own, so that the work that the engine leaves to its end is counted. */
async function frames(audio: AudioEngine, each: (share: number) => void): Promise<void> {
  for (let frame = 1; frame <= 10; frame++) {
    each(frame / 10);
    audio.update();
    await pause();
  }
}

export const JOBS = {
  "with a ducker, n emitters set a parameter on each of 10 frames": {
    size: 500,
    prepare(audio, size) {
      const { motor } = duckingEvents(audio);
      const emitters = times(size, () => audio.createEmitter({ event: motor, autoplay: true }));
      return () =>
        frames(audio, (share) => {
          for (const emitter of emitters) emitter.setParameter("rpm", share);
        });
    },
  },

  "with a ducker, n instances change pitch on each of 10 frames": {
    size: 500,
    prepare(audio, size) {
      const motors = playMotors(audio, size);
      return () =>
        frames(audio, (share) => {
          for (const motor of motors) motor.pitch = 100 * share;
        });
    },
  },

  "with a ducker, stop n instances": {
    size: 1000,
    prepare(audio, size) {
      const motors = playMotors(audio, size);
      return () => {
        for (const motor of motors) motor.stop();
        return pause();
      };
    },
  },

  "with a ducker, schedule n plays ahead": {
    size: 500,
    prepare(audio, size) {
      const { shot } = duckingEvents(audio);
      return () => {
        const start = audio.context.currentTime + 1;
        times(size, (index) => audio.playEvent(shot, { when: start + index / 4 }));
        return pause();
      };
    },
  },

  "set n bound parameters, on as many buses, on each of 10 frames": {
    size: 25,
    prepare(audio, size) {
      const names = times(size, (index) => `${index}`);
      audio.setBuses(names.map((name) => BusDefinition.from(name)));
      const curve = AnimationCurve.linear(0, 0, 1, 1);
      for (const name of names) audio.bindParameterToBusVolume(name, name, curve);
      return () =>
        frames(audio, (share) => {
          for (const name of names) audio.setParameter(name, share);
        });
    },
  },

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
  engine?.dispose();
  engine = new AudioEngine();
  while (engine.context.currentTime === 0) await pause();
  const work = await job.prepare(engine, job.size * scale);
  globalThis.gc?.();
  await pause();
  return work;
}
