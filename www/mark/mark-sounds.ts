import { effect } from "@preact/signals";
import type { AudioEngine, ContactEvent, SoundBank } from "heelstrike";
import { playableBank } from "../audition/playable-bank.js";
import { problem, unreadable } from "../design/design.js";
import { project } from "../project/project.js";
import { reportError } from "../shell/notices.js";
import { playOptions } from "./footsteps.js";

/** The project's events that marks play, as they are designed and mixed. */
export class MarkSounds {
  readonly #audio: AudioEngine;
  #bank: SoundBank | undefined;
  #loading = Promise.resolve();

  constructor(audio: AudioEngine) {
    this.#audio = audio;
  }

  /** Keeps these events loaded as the project changes, until what it returns is called. */
  follow(ids: string[]): () => void {
    return effect(() => {
      if (ids.length === 0) return;
      const ofSounds = project.paths.value.filter((path) => !/\.(contacts|rig)\.json$/.test(path));
      for (const path of ofSounds) project.revision(path);
      this.#loading = this.#loading
        .then(() => this.#load(ids))
        .catch((error) => reportError(error, "The sounds of the marks"));
    });
  }

  play(id: string, contact: ContactEvent): void {
    const event = this.#bank?.events.find((each) => each.id === id);
    if (event) this.#audio.playEvent(event, playOptions(contact));
  }

  async #load(ids: string[]): Promise<void> {
    const obstacle = unreadable.value ?? problem.value;
    if (obstacle) throw new Error(obstacle);
    const { json, errors } = await playableBank(ids);
    for (const error of errors) reportError(error);
    const [earlier, bank] = [this.#bank, await this.#audio.loadBank(json)];
    await this.#audio.preload(bank);
    this.#bank = bank;
    if (earlier) this.#audio.unload(earlier);
  }
}
