// A rig's markup may name events too.
import type { Markup } from "heelstrike/mark";
import { formatJson } from "../project/json.js";
import { project } from "../project/project.js";
import type { Changes } from "../project/store.js";

/** The markup files in which some mark plays this event. */
export function markupsPlaying(id: string): [path: string, markup: Markup][] {
  return project.paths.value.flatMap((path) => {
    try {
      const markup = /\.contacts\.json$/i.test(path) && JSON.parse(project.text(path) ?? "");
      return Object.values(markup?.events ?? {}).includes(id) ? [[path, markup]] : [];
    } catch {
      // Mark and hear reports a file that cannot be read.
      return [];
    }
  });
}

export function marksRenamed(from: string, to: string): Changes {
  const texts = markupsPlaying(from).map(([path, markup]) => {
    const events = Object.entries(markup.events ?? {}).map(([mark, id]) => [
      mark,
      id === from ? to : id,
    ]);
    return [
      path,
      formatJson({ ...markup, events: Object.fromEntries(events) }, project.text(path)),
    ];
  });
  return Object.fromEntries(texts);
}
