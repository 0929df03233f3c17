import { computed } from "@preact/signals";
import { readSettings } from "../../js/folder/settings.js";
import { plainName } from "../../js/folder/sounds.js";
import { definition } from "../form/schema.js";
import { bank, design, folder } from "./design.js";
import { outline } from "./outline.js";
import { optionalList, Slot } from "./slot.js";
import type { Clip, EventEntry, Options, StoredClip } from "./types.js";

const entries = optionalList(design.at("events"));
const byId = computed(
  () => new Map(entries.value?.map((entry) => [plainName(`${entry.id}`), entry])),
);
const settingsOf = computed(() =>
  readSettings(design.value?.settings ?? {}, folder.value.sounds.keys()),
);
const EVENT_KEYS = Object.keys(definition("EventDescription").properties ?? {});

export function entryOf(id: string): EventEntry | undefined {
  return byId.value.get(id);
}

/** A sound with nothing to say has no entry in the file. */
export function eventSlot(id: string): Slot<EventEntry> {
  return new Slot(
    () => entryOf(id) ?? { id },
    (entry, edit) => {
      const [all, own] = [entries.value ?? [], entryOf(id)];
      const isBare = entry && Object.keys(entry).length === 1;
      const label = `${edit.label} (${id})`;
      return entries
        .at(own ? all.indexOf(own) : all.length)
        .set(isBare ? undefined : entry, { ...edit, label });
    },
  );
}

/** The options of an event's own sound are written in its entry, and any other tree in `rootClip`. */
export function rootClipSlot(id: string): Slot<StoredClip> {
  return eventSlot(id).through<StoredClip>(
    (entry) => {
      const { rootClip = id } = entry ?? {};
      const inner: Clip = typeof rootClip === "string" ? { sound: rootClip } : rootClip;
      const clip = { ...inner, ...keysOf(entry, false) };
      for (const key of ["gain", "pitch"]) {
        const [outer, own] = [entry?.[key], inner[key]];
        if (typeof outer === "number" && typeof own === "number") clip[key] = outer + own;
      }
      return clip;
    },
    (rootClip, entry) => {
      const { sound, ...options }: Clip =
        typeof rootClip === "string" ? { sound: rootClip } : rootClip;
      const isOwnSound = sound === id && !options.bindings;
      const wanted = {
        ...keysOf(entry, true),
        rootClip: undefined,
        ...(isOwnSound ? options : { rootClip }),
      };
      // In the entry's own order, so that the diff is small.
      const ordered = Object.entries({ ...entry, ...wanted });
      const kept = ordered.filter(([key, value]) => key in wanted && value !== undefined);
      return Object.fromEntries(kept) as EventEntry;
    },
  );
}

/** What an event has if its entry says nothing: its folder's bus, and its folder's settings. */
export function eventDefaults(id: string): Options {
  const sound = folder.value.sounds.get(id);
  try {
    const options = sound && settingsOf.value(id).options;
    const entry = { id, ...(sound ? options : { rootClip: {} }) };
    const alone = { ...folder.value, sounds: new Map(sound && [[id, sound]]) };
    return outline({ events: [entry] }, alone).events[0] ?? {};
  } catch {
    // The view shows what is wrong.
    return {};
  }
}

/** The type and the options of the clip that `id` names, inside the event `owner`. */
export function soundDefaults(id: string, owner?: string): Clip | undefined {
  const event = id === owner ? eventDefaults(id) : bank.value?.events.find((one) => one.id === id);
  const clip = event?.rootClip as Clip | undefined;
  if (!clip) {
    const kind = folder.value.files.get(id)?.kind;
    return kind && kind !== "take" ? { type: "SampleAudioClip", loop: kind === "loop" } : undefined;
  }
  // How many a pool avoids depends on its size, which for a take is not known yet.
  const isTake = folder.value.sounds.get(id)?.files.some(({ kind }) => kind === "take");
  const added = id === owner ? {} : { gain: 0, pitch: 0 };
  return { ...clip, ...added, ...(isTake && { avoidRepeatingLast: "automatic" }) };
}

function keysOf(entry: Options = {}, ofEvent: boolean): Options {
  return Object.fromEntries(
    Object.entries(entry).filter(([key]) => EVENT_KEYS.includes(key) === ofEvent),
  );
}
