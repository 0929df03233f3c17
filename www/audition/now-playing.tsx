import { Button } from "../ui/controls.js";
import { frame, playing, stop } from "./audition.js";

/** What the studio is playing, and why any of it cannot be heard. */
export function NowPlaying() {
  frame.value;
  const ids = [...new Set(playing.value.map(({ event }) => event.id))];
  return (
    <ul class="now-playing" aria-label="Playing">
      {ids.map((id) => {
        const explained = playing.value
          .filter(({ event }) => event.id === id)
          .map((instance) => instance.explain());
        const isSilent = !explained.some(({ audible }) => audible);
        const cause = explained[0]?.causes.find(
          ({ code }) => !["scheduled", "silence"].includes(code),
        );
        return (
          <li key={id}>
            <Button class="small" aria-label={`Stop ${id}`} onClick={() => stop(id)}>
              <span aria-hidden="true">■</span>
              <span class="name">{id}</span>
            </Button>
            {isSilent && cause && <span class="hint warning">{cause.message}.</span>}
          </li>
        );
      })}
    </ul>
  );
}
