import type { Contact, Markup } from "heelstrike";

/** The marks that were edited by hand, on any rig. They come back whenever their clip does. */
export class Corrections {
  readonly #contacts = new Map<string, Contact[]>();
  /** The names of the rigs that have been edited since their last download. */
  readonly unsaved = new Set<string | undefined>();

  /** With no `contacts`, the clip goes back to what was measured. */
  set(measured: Markup, clip: string, contacts?: Contact[]): void {
    const key = keyOf(measured, clip);
    if (contacts) this.#contacts.set(key, contacts);
    else if (!this.#contacts.delete(key)) return;
    this.unsaved.add(measured.source?.name);
  }

  has(measured: Markup, clip: string): boolean {
    return this.#contacts.has(keyOf(measured, clip));
  }

  appliedTo(measured: Markup): Markup {
    const clips = Object.entries(measured.clips).map(([name, clip]) => {
      const contacts = this.#contacts.get(keyOf(measured, name)) ?? clip.contacts;
      // Or a re-run of the command would bring back a foot whose marks were all deleted.
      const omit = [...new Set(clip.contacts.map((contact) => contact.name))].filter(
        (foot) => !contacts.some((contact) => contact.name === foot),
      );
      return [name, { ...clip, ...(omit.length > 0 && { omit }), contacts }];
    });
    return { ...measured, clips: Object.fromEntries(clips) };
  }
}

/** A clip whose keyframes have changed is another clip. */
function keyOf({ source, clips }: Markup, clip: string): string {
  return JSON.stringify([source?.name, clip, clips[clip]?.fingerprint]);
}
