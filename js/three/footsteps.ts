import {
  type Intersection,
  LoopRepeat,
  Matrix4,
  type Object3D,
  PropertyBinding,
  Vector3,
} from "three";
import type { ContactEvent } from "../contact/core.js";
import { Feet } from "../contact/feet.js";
import type { Contact, Markup } from "../contact/markup.js";
import type { EventDescription, EventOrId } from "../definitions/index.js";
import type { Emitter } from "../engine/emitter.js";
import type { AudioEngine } from "../engine/engine.js";
import type { ParameterValue } from "../engine/glide.js";
import type { EventInstance, Instance } from "../engine/instance.js";
import { failure, refuseUnknownKeys } from "../errors.js";
import { Actions, type ActionTracker, type TrackedActions, type TrackOptions } from "./actions.js";
import { attachEmitter } from "./attach.js";
import { Ground } from "./ground.js";
import { placeInClip } from "./landing.js";
import { worldMatrix } from "./world-matrix.js";

export interface FootstepOptions<Id extends string = string>
  extends Omit<TrackOptions, "onContact"> {
  /** An array, matched to the markup by clip name, or `{ Walk: action }`. */
  actions: TrackedActions;
  markup: Markup;
  /** What a foot plays. Make it `is3D`, for it to come from that foot. */
  event: EventOrId<Id>;
  /** By contact name, with `null` for silence. `land` is for feet that come down together. */
  events?: Readonly<Record<string, EventOrId<Id> | null>>;
  /** What the parameter `surface` is read from. */
  ground?: Object3D | readonly Object3D[];
  /** Default: the nearest `userData.surface`, from the mesh that was hit up the tree. */
  surfaceOf?: (hit: Intersection) => ParameterValue | null | undefined;
  /** Called as each sound is scheduled, a little before it is heard. */
  onStep?: (step: Step) => void;
}

export interface Step extends ContactEvent {
  /** Where the foot will land, in the world. */
  position: Vector3;
  /** Absent out of earshot, and where there is none. */
  surface?: ParameterValue;
  instance: EventInstance;
}

export interface Footsteps {
  /** Call it once a frame, after `mixer.update`, with the same `delta` and the frame's timestamp. */
  update(delta: number, now?: number): void;
  readonly emitter: Emitter;
  readonly tracker: ActionTracker;
  dispose(): void;
}

/** What follows from the markup, for as long as that has these `clips`. */
interface Sounds {
  clips: Markup["clips"];
  feet: Feet;
  byName: Record<string, EventOrId | null>;
  all: EventOrId[];
}

const OWN_KEYS = ["actions", "markup", "event", "events", "ground", "surfaceOf", "onStep"];
const KEYS = [...OWN_KEYS, "lookAhead", "minWeight", "driven"];
/** A step is announced early, and the listener may come nearer meanwhile. */
const EARSHOT_MARGIN = 1.1;
/** How far a foot may be from its character's origin. */
const REACH = 2;
/** Frames from one look at whether a character could be heard to the next. */
const LOOK_EVERY = 8;

let walkersMade = 0;

/**
 * Plays each step from the foot that lands, on the surface under it, as loud as the step is hard.
 *
 * ```ts
 * const feet = attachFootsteps(audio, hero, { actions, markup, event: "steps", ground: level });
 * // on every frame, after mixer.update(delta):
 * feet.update(delta, now);
 * ```
 */
export function attachFootsteps<Id extends string>(
  audio: AudioEngine,
  character: Object3D,
  options: FootstepOptions<Id>,
): Footsteps {
  return new Walker(audio, character, options);
}

class Walker implements Footsteps {
  readonly emitter: Emitter;
  readonly tracker: Actions;
  readonly #audio: AudioEngine;
  readonly #character: Object3D;
  readonly #options: FootstepOptions;
  readonly #ground: Ground | undefined;
  readonly #bones = new Map<string, Object3D | undefined>();
  #sounds: Sounds;
  /** It starts unevenly, so that a crowd does not all look on one frame. */
  #frames = walkersMade++;
  #couldBeHeard = true;
  readonly #world = new Matrix4();
  /** Where it was on its ground on this frame and the two before, when, and how long each frame was. */
  readonly #trail = [0, 1, 2].map(() => ({ place: new Vector3(), time: NaN, frame: NaN }));

  constructor(audio: AudioEngine, character: Object3D, options: FootstepOptions) {
    const refuse = (problem: string) => failure("invalid-option", `attachFootsteps: ${problem}`);
    if (!character?.isObject3D) throw refuse("the character must be a three.js Object3D");
    refuseUnknownKeys(options, KEYS, "attachFootsteps");
    const { actions, markup, event, events: _, ground, surfaceOf, onStep, ...tracking } = options;
    if (!event) throw refuse("event must be an event or its id");
    for (const [key, callback] of Object.entries({ surfaceOf, onStep })) {
      if (callback && typeof callback !== "function") throw refuse(`${key} must be a function`);
    }
    const { core } = audio;
    core.compiler.parametersRead.add("strength");
    this.#audio = audio;
    this.#character = character;
    this.#options = { ...options };
    this.#ground = ground && new Ground(ground, surfaceOf);
    this.tracker = new Actions(actions, markup, "attachFootsteps", {
      ...tracking,
      lookAhead: tracking.lookAhead ?? (() => core.frameLookAhead()),
      onContact: (contact) => this.#step(contact),
    });
    this.#sounds = this.#readMarkup();
    this.emitter = attachEmitter(audio, character);
  }

  update(delta: number, now?: number): void {
    if (this.#sounds.clips !== this.#options.markup.clips) this.#sounds = this.#readMarkup();
    if (this.#frames++ % LOOK_EVERY === 0 && !this.#options.onStep) this.#look();
    if (!this.#couldBeHeard) return;
    this.#ground?.update();
    const [world, oldest] = [worldMatrix(this.#character), this.#trail.pop()];
    if (oldest) {
      oldest.place.set(world[12], world[13], world[14]);
      if (this.#ground) oldest.place.sub(this.#ground.travel);
      oldest.time = now ?? performance.now();
      // With no timestamps, frames may be run back to back, and then only `delta` has their length.
      const least = now === undefined ? 1000 * delta : 0;
      oldest.frame = Math.max(oldest.time - (this.#trail[0]?.time ?? NaN), least);
      this.#trail.unshift(oldest);
    }
    this.tracker.update(delta, now);
  }

  dispose(): void {
    this.tracker.dispose();
    this.emitter.dispose();
  }

  #readMarkup(): Sounds {
    const [{ markup, event, events }, { core }] = [this.#options, this.#audio];
    const byName = { ...markup.events, ...events };
    // Now, so that a mistake throws here, and the look-ahead allows for their pre-roll.
    const all = [event, ...Object.values(byName)].flatMap((each) => each ?? []);
    if (!core.disposed) core.prepare(all.map((each) => core.catalog.event(each)));
    return { clips: markup.clips, feet: new Feet(markup, byName), byName, all };
  }

  /** Most of a crowd is out of earshot, and is not even tracked. */
  #look(): void {
    const { core } = this.#audio;
    if (core.disposed) return;
    const [world, couldBeHeard] = [worldMatrix(this.#character), this.#couldBeHeard];
    const distance = (core.raw?.distanceTo(world[12], world[13], world[14]) ?? 0) - REACH;
    this.#couldBeHeard = this.#sounds.all.some((each) =>
      isWithin(core.catalog.event(each), distance),
    );
    if (couldBeHeard === this.#couldBeHeard) return;
    this.tracker.resync();
    for (const point of this.#trail) point.time = NaN;
  }

  #step(contact: ContactEvent): void {
    const [{ event, onStep }, { feet, byName: events }] = [this.#options, this.#sounds];
    const { name, time, signal } = contact;
    const action = this.tracker.named.get(contact.clip);
    const clip = action?.getClip();
    const footfall = feet.read(contact, clip?.duration ?? 1, action?.loop === LoopRepeat);
    const { core } = this.#audio;
    if (!footfall || core.disposed) return;
    const { contacts, isFoot, isLanding, strength, gain } = footfall;
    const key = [isLanding ? "land" : name, name].find((each) => Object.hasOwn(events, each));
    const chosen = key === undefined ? isFoot && event : events[key];
    if (!chosen) {
      const problem = `"${name}" was not measured on a foot, so it is silent`;
      if (key === undefined) this.tracker.warn(`${problem}. Give it an event, or null, in events`);
      return;
    }

    const position = new Vector3();
    for (const each of contacts) {
      const bone = this.#boneOf(each);
      if (!bone || !clip) continue;
      const at = each.phase * clip.duration;
      position.add(placeInClip(bone, this.#character, [clip, at], new Vector3()));
    }
    this.#world.fromArray(worldMatrix(this.#character));
    position.divideScalar(contacts.length).applyMatrix4(this.#world).add(this.#travelUntil(time));

    const description = core.catalog.event(chosen);
    const surface = this.#isInEarshot(description, position)
      ? this.#ground?.stepOn(position, this.#character)
      : this.#ground?.leave();
    const parameters: Record<string, ParameterValue> = { strength };
    if (surface !== undefined) parameters.surface = surface;
    const instance = this.emitter.play(description, {
      at: time,
      signal,
      gain,
      position,
      parameters,
    });
    this.#ground?.carry(instance as Instance, position);
    onStep?.({ ...contact, strength, position, surface, instance });
  }

  #boneOf({ bone: name }: Contact): Object3D | undefined {
    if (name && !this.#bones.has(name)) {
      const names = [name, PropertyBinding.sanitizeNodeName(name)];
      const bone = names.map((each) => this.#character.getObjectByName(each)).find(Boolean);
      this.#bones.set(name, bone);
      if (!bone)
        this.tracker.warn(`the character has no bone "${name}", so it steps at its origin`);
    }
    return name ? this.#bones.get(name) : undefined;
  }

  /** By the slower of the last two frames, since a teleport is in only one of them. */
  #travelUntil(time: number): Vector3 {
    const travels = this.#trail.slice(1).map((before, index) => {
      const after = this.#trail[index] ?? before;
      const frames = Math.max((time - (this.#trail[0] ?? after).time) / after.frame, -1);
      return after.place
        .clone()
        .sub(before.place)
        .multiplyScalar(Number.isFinite(frames) ? frames : 0);
    });
    return travels.reduce((least, each) => (each.lengthSq() < least.lengthSq() ? each : least));
  }

  #isInEarshot(event: EventDescription, { x, y, z }: Vector3): boolean {
    const { core } = this.#audio;
    if (!this.#ground) return true;
    core.followListener?.();
    return isWithin(event, core.raw?.distanceTo(x, y, z) ?? 0);
  }
}

function isWithin({ is3D, distanceMax }: EventDescription, distance: number): boolean {
  return !is3D || !(distance > distanceMax * EARSHOT_MARGIN);
}
