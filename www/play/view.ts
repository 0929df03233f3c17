import { attachEmitter, attachListener } from "heelstrike/three";
import { Timer } from "three";
import { choices, percent, slider, toggle } from "../shared/controls.js";
import { find, setText } from "../shared/dom.js";
import { newEngine, showWhileLocked } from "../shared/sound.js";
import { Stage } from "../shared/stage.js";
import type { View } from "../shared/view.js";
import { Crowd } from "./crowd.js";
import { GAIT_NAMES, Hiker } from "./hiker.js";
import { meters } from "./meters.js";
import { musicControls } from "./music-controls.js";
import { Places } from "./places.js";
import { loadSoundDesign } from "./sound-design.js";
import { Van } from "./van.js";
import html from "./view.html?raw";
import { SURFACES, World } from "./world.js";

export async function mount(root: HTMLElement): Promise<View> {
  root.innerHTML = html;
  const audio = newEngine();
  const stage = new Stage(find("play-stage"), "A hiker circles a park of four surfaces");
  const world = new World(stage);
  await loadSoundDesign(audio);
  const hiker = await Hiker.load(audio, stage, world.ground);
  const crowd = new Crowd(audio, hiker.gaits.markup, stage.scene);
  const places = new Places(audio, stage.scene);
  const van = new Van(audio, stage.scene);
  attachListener(audio, stage.camera, { distanceFrom: hiker.ears });
  showWhileLocked(audio, find("play-locked"));

  choices("play-gait", GAIT_NAMES, (index) => hiker.gaits.play(GAIT_NAMES[index] ?? ""))(2);
  const showSurface = choices("play-surface", SURFACES, (index) => hiker.goTo(index));
  slider("play-crowd", String, (size) => crowd.resize(size));
  slider("play-rain", percent, (rain) => {
    audio.setParameter("rain", rain);
    world.setRain(rain);
  });
  slider("play-reverb", percent, (level) => {
    audio.bus("reverb").volume = level;
  });

  const ambience = [
    ...["weather", "drips"].map((event) => audio.createEmitter({ event })),
    ...world.braziers.map((brazier) => attachEmitter(audio, brazier, { event: "fire" })),
  ];
  for (const [name, emitters] of Object.entries({ ambience, van: [van.emitter] })) {
    toggle(`play-${name}`, (on) => {
      for (const emitter of emitters) on ? emitter.play() : emitter.stop({ fade: 0.3 });
    });
  }
  toggle("play-focus", (on) => audio.applySnapshot(on ? "focus" : "open", { duration: 0.6 }));
  find("play-bell").onclick = () => audio.playEvent("bell");

  musicControls(audio);

  const showLevels = meters(audio);
  const timer = new Timer();
  const frame = (now: number) => {
    // A tab that comes back from hiding picks up where it was.
    const delta = Math.max(0, Math.min(timer.update(now).getDelta(), 0.5));
    hiker.update(delta, now);
    crowd.update(delta, now);
    world.update(now);
    van.update(delta, hiker.ears, places);
    audio.update();
    setText(find("play-cave"), percent(audio.getParameter("cave")));
    stage.render();
    showSurface(hiker.surface);
    showLevels(now);
  };

  return {
    setShown(shown) {
      stage.setLoop(shown ? frame : null);
      timer.reset();
      if (shown) audio.resume();
      else audio.pause();
    },
  };
}
