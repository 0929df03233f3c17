import { useEffect, useState } from "preact/hooks";
import { useDrops } from "../shell/drops.js";
import type { ViewProps } from "../shell/views.js";
import { receiveDrop } from "../slice/drops.js";
import { Choices } from "../ui/choices.js";
import type { Character } from "./character.js";
import { shownCharacter } from "./characters.js";
import { GameCode } from "./game-code.js";
import { Names } from "./names.js";
import { Preview } from "./preview.js";
import { Problem } from "./problem.js";
import { RigSection } from "./rig-section.js";
import { Timeline } from "./timeline.js";
import { usePreview } from "./use-preview.js";
import { WalkSection } from "./walk-section.js";

/** With more clips or letters than this, they are listed down the side, with the gaits first. */
const [MOST_CLIPS_IN_A_ROW, MOST_LETTERS_IN_A_ROW] = [6, 40];
const GAIT = /^(.*\|)?(idle|sneak|walk|jog|run|sprint)/i;

export default function MarkView({ active }: ViewProps) {
  const [preview] = useState(() => new Preview());
  const [choice, setChoice] = useState<{ path?: string; clip?: string }>({});
  const character = shownCharacter.value;
  const { names, isList, usual } = clipsOf(character);
  const isChosen = choice.path === character?.path && names.includes(choice.clip ?? "");
  const clip = isChosen ? choice.clip : usual;
  const scene = usePreview(preview, character, clip ?? "", active);
  const isReady = character?.markup.value && clip !== undefined;
  useDrops(active, (files) => receiveDrop(files, "mark"));

  return (
    <>
      <div class="column">
        {character && <Problem character={character} />}
        <div class="stage">
          <div class="scene" ref={scene} hidden={!!character?.problem.value} />
          {clip !== undefined && (
            <div class="overlay side">
              <Choices
                label="Clip"
                options={names.map((name) => [name, name])}
                {...{ value: clip, isList }}
                onChange={(clip) => setChoice({ path: character?.path, clip })}
              />
            </div>
          )}
          <Locked context={preview.audio.context} />
        </div>
        {isReady && <Timeline {...{ character, clip, preview, active }} />}
      </div>
      <aside class="panel">
        <RigSection {...{ character, clip }} />
        {isReady && <Names key={character.path} character={character} />}
        <WalkSection preview={preview} />
        {isReady && <GameCode {...{ character, clip }} lookAhead={preview.lookAhead.value} />}
      </aside>
    </>
  );
}

function clipsOf(character: Character | undefined) {
  const clips = character?.analysis.value?.clips ?? [];
  const stepping = clips.filter((clip) => clip.contacts.length > 0);
  const usual = stepping.find(({ name }) => /walk/i.test(name)) ?? stepping[0] ?? clips[0];
  const names = clips.map(({ name }) => name);
  const isList =
    names.length > MOST_CLIPS_IN_A_ROW || names.join("").length > MOST_LETTERS_IN_A_ROW;
  if (isList) names.sort((a, b) => Number(GAIT.test(b)) - Number(GAIT.test(a)));
  return { names, isList, usual: usual?.name };
}

/** Shown for as long as the browser holds sound back for want of a gesture. */
function Locked({ context }: { context: BaseAudioContext }) {
  const [state, setState] = useState(context.state);
  useEffect(() => {
    const look = () => setState(context.state);
    look();
    context.addEventListener("statechange", look);
    return () => context.removeEventListener("statechange", look);
  }, []);
  if (state === "running") return null;
  return <p class="overlay bottom pill">Click or press a key for sound</p>;
}
