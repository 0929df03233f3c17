import type { AudioEngine, Music, MusicEvent } from "heelstrike";
import { choices, percent, slider, toggle } from "../shared/controls.js";
import { find, setText } from "../shared/dom.js";

const MOODS = ["Calm", "Chase"];

export function musicControls(audio: AudioEngine): void {
  let music: Music | undefined;
  let mood = "calm";

  const onBeat = ({ section, bar, beat }: MusicEvent) => {
    for (const [index, light] of [...find("play-beats").children].entries()) {
      light.classList.toggle("lit", index === beat);
    }
    const coming = section === mood ? "" : `, then ${mood}`;
    setText(find("play-bar"), `${section}, bar ${bar + 1}${coming}`);
  };
  slider("play-stems", percent, (level) => audio.setParameter("stems", level, { duration: 0.3 }));
  toggle("play-music", (on) => {
    music?.stop({ fade: 0.3 });
    music = on ? audio.playScore("park", { section: mood, onBeat }) : undefined;
  });
  choices("play-mood", MOODS, (index) => {
    mood = MOODS[index]?.toLowerCase() ?? mood;
    music?.goTo(mood);
  })(0);
  find("play-stinger").onclick = () => music?.stinger("stinger", { on: "beat" });
}
