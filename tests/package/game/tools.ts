// The entries that a game's own tools use. It runs in the page and in Node.
import { EventDescription, resolveEvent, SampleAudioClip } from "heelstrike";
import { fromBinary, toBinary } from "heelstrike/binary";
import { convertLegacySoundComponents } from "heelstrike/legacy";
import { loadRig, measureContacts } from "heelstrike/mark";
import { slice } from "heelstrike/slice";

export async function useTools(take, rig) {
  const { manifest } = await slice(take, { name: "walk.wav", format: "ogg" });
  const { root, clips } = await loadRig({ name: "hero.glb", bytes: rig });
  const markup = await measureContacts(root, clips);
  const event = EventDescription.from("step", SampleAudioClip.from(manifest.clips[0].file));
  return {
    hits: manifest.clips.length,
    plants: markup.clips.Walk.contacts.length,
    picked: resolveEvent(fromBinary(toBinary(event)), { seed: 1 }).voices[0].url,
    converted: convertLegacySoundComponents([{ SoundEmitter: { tracks: [{ url: "a.ogg" }] } }])
      .emitters,
  };
}
