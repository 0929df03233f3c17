/** The lines of a game that do what the preview does. */
export function snippet(markupFile: string, lookAhead: boolean): string {
  const path = JSON.stringify(`./${markupFile}`);
  const attributes = markupFile.endsWith(".json") ? ' with { type: "json" }' : "";
  return `import { AudioEngine } from "heelstrike";
import { trackContacts } from "heelstrike/three";
import markup from ${path}${attributes};

const audio = new AudioEngine();
const steps = await audio.loadPool(
  "steps/manifest.json");
const contacts = trackContacts(actions, markup, {
${lookAhead ? "  lookAhead: () => audio.lookAhead,\n" : ""}  onContact: ({ time, signal }) =>
    audio.playEvent(steps, { at: time, signal }),
});

// On every frame, after mixer.update(delta):
contacts.update(delta, now);
audio.update();
`;
}
