import { signal } from "@preact/signals";
import { frame, play, useAudition } from "../audition/audition.js";
import { NowPlaying } from "../audition/now-playing.js";
import { Parameters } from "../audition/parameters.js";
import { SoundList } from "../clips/sound-list.js";
import { SoundField } from "../clips/sounds.js";
import { EMPTY } from "../clips/tree.js";
import { bank } from "../design/design.js";
import { DesignView } from "../design/design-view.js";
import { checkName, freeName } from "../design/names.js";
import { append, type Slot } from "../design/slot.js";
import type { Score } from "../design/types.js";
import { reportError } from "../shell/notices.js";
import type { ViewProps } from "../shell/views.js";
import { Button, TextField } from "../ui/controls.js";
import { Grid } from "./grid.js";
import "./music.css";
import { music, playScore, stinger } from "./performance.js";
import { Rules } from "./rules.js";
import { addSoundSection, scores } from "./scores.js";
import { ScoreBindings, ScoreOptions, SectionPanel } from "./section-panel.js";

const chosenScore = signal(0);
const chosenSection = signal<string>();
const chosenSound = signal<string>();

function chooseSection(name: string | undefined): void {
  if (name !== undefined) chosenSection.value = name;
}

export default function MusicView({ active }: ViewProps) {
  useAudition(active);
  return (
    <DesignView active={active}>
      <Music />
    </DesignView>
  );
}

function Music() {
  const ids = scores.value?.map(({ id }) => id) ?? [];
  const index = Math.min(chosenScore.value, ids.length - 1);
  const create = () => {
    const sections = { section: { clip: EMPTY, bars: 4 } };
    append(scores, { id: freeName("score", ids), bpm: 120, sections }, "New score");
    chosenScore.value = ids.length;
  };
  return (
    <>
      <div class="column">
        {ids.length > 0 && (
          <fieldset class="card scores" aria-label="Scores">
            <div class="choices list">
              {ids.map((id, at) => (
                <label key={at} title={id}>
                  <input
                    type="radio"
                    name="score"
                    checked={at === index}
                    onChange={() => {
                      chosenScore.value = at;
                    }}
                  />
                  {id}
                </label>
              ))}
            </div>
            <Button onClick={create}>New score</Button>
          </fieldset>
        )}
        <SoundList
          label="Sounds"
          chosen={chosenSound.value}
          onChoose={(id) => {
            chosenSound.value = id;
          }}
          onPlay={play}
        />
      </div>
      {index >= 0 ? (
        <ScoreEditor key={index} slot={scores.at(index)} ids={ids} />
      ) : (
        <div class="card introduction">
          <h2>No scores yet</h2>
          <p>
            A score is a set of sections, and the rules for going between them. The game says where
            the music should go, and the change comes on the beat.
          </p>
          <Button class="primary" onClick={create}>
            New score
          </Button>
        </div>
      )}
    </>
  );
}

function ScoreEditor({ slot, ids }: { slot: Slot<Score>; ids: string[] }) {
  const { id, sections } = slot.value as Score;
  const names = Object.keys(sections);
  const chosen = names.find((name) => name === chosenSection.value) ?? names[0] ?? "";
  const addSection = (sound: string) =>
    addSoundSection(slot, sound).then(chooseSection, reportError);
  return (
    <>
      <div class="column">
        <div class="panel grow">
          <section>
            <div class="row title-row">
              <TextField
                class="title"
                label="Score name"
                value={id}
                check={checkName(ids)}
                onCommit={(name) => slot.at("id").set(name, { label: `Rename the score ${id}` })}
              />
              <Button onClick={() => slot.set(undefined, { label: `Delete the score ${id}` })}>
                Delete score
              </Button>
            </div>
            <ScoreOptions slot={slot} />
            <Grid slot={slot} chosen={chosen} onChoose={chooseSection} onDropSound={addSection} />
            <div class="row">
              <SoundField label="Add a section" onChoose={addSection} />
              <span class="hint grow">or drag one onto the grid</span>
            </div>
          </section>
          <section>
            <Rules slot={slot} chosen={chosen} />
          </section>
          <section>
            <ScoreBindings slot={slot} />
          </section>
        </div>
        <Audition id={id} />
      </div>
      <SectionPanel key={chosen} slot={slot} name={chosen} onRename={chooseSection} />
    </>
  );
}

function Audition({ id }: { id: string }) {
  return (
    <section class="card audition" aria-label="Audition">
      <div class="controls">
        <div class="row">
          <Button class="primary" onClick={() => playScore(id).catch(reportError)}>
            Play
          </Button>
          <Button disabled={!music.value} onClick={() => music.value?.stop()}>
            Stop
          </Button>
          {music.value && (
            <SoundField
              label="Try a stinger"
              onChoose={(event) => stinger(event).catch(reportError)}
            />
          )}
          <Position />
          <NowPlaying />
        </div>
        <Parameters of={bank.value?.scores?.find((score) => score.id === id)} />
      </div>
    </section>
  );
}

function Position() {
  if (!music.value) return null;
  frame.value;
  const { section, bar, beat } = music.value.position;
  return (
    <span class="position" role="timer" aria-label="Position">
      {section} {bar + 1}.{beat + 1}
    </span>
  );
}
