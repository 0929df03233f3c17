import { signal } from "@preact/signals";
import { play, playing, stop, useAudition } from "../audition/audition.js";
import { NowPlaying } from "../audition/now-playing.js";
import { Parameters } from "../audition/parameters.js";
import { ClipEditor } from "../clips/clip-editor.js";
import { SoundList } from "../clips/sound-list.js";
import { EMPTY } from "../clips/tree.js";
import { bank, eventIds } from "../design/design.js";
import { DesignView } from "../design/design-view.js";
import { eventSlot, rootClipSlot } from "../design/events.js";
import { checkName, freeName } from "../design/names.js";
import { deleteEvent, pathsOf, renameEvent } from "../design/sound-files.js";
import { addFiles, isRecording, pickFiles, useDrops } from "../shell/drops.js";
import { reportError } from "../shell/notices.js";
import type { ViewProps } from "../shell/views.js";
import { Button, TextField } from "../ui/controls.js";
import { RemoveButton } from "../ui/remove-button.js";
import { EventOptions, Release } from "./event-options.js";
import "./events.css";
import { SoundFiles } from "./sound-files.js";
import { TopView } from "./top-view.js";

const TITLE = "#events-view input.title";

/** The latest is shown. The earlier ones are for when an undo takes it away. */
const choices = signal<string[]>([]);

function choose(id: string): void {
  choices.value = [...choices.value.slice(-20), id];
}

export default function EventsView({ active }: ViewProps) {
  useAudition(active);
  useDrops(active, async (files) => {
    const before = new Set(eventIds.value);
    await addFiles(files, { quiet: files.every(({ path }) => isRecording(path)) });
    const added = eventIds.value.find((id) => !before.has(id));
    if (added !== undefined) choose(added);
    return [];
  });
  return (
    <DesignView active={active}>
      <Events />
    </DesignView>
  );
}

function Events() {
  const ids = eventIds.value;
  const id = choices.value.findLast((chosen) => ids.includes(chosen)) ?? ids[0];
  const create = () => {
    const name = freeName("event", ids);
    if (eventSlot(name).set({ id: name, rootClip: EMPTY }, { label: "New event" })) choose(name);
  };
  return (
    <>
      <div class="column">
        <SoundList label="Events" chosen={id} onChoose={choose} onPlay={play}>
          <div class="row">
            <Button onClick={create}>New event</Button>
            <Button onClick={pickFiles}>Add files</Button>
          </div>
        </SoundList>
      </div>
      {id === undefined ? <Welcome /> : <Event key={id} id={id} />}
    </>
  );
}

function Event({ id }: { id: string }) {
  const built = bank.value?.events.find((event) => event.id === id);
  const rename = async (name: string) => {
    const hadFocus = document.activeElement?.matches(TITLE);
    if (!(await renameEvent(id, name))) return;
    choose(name);
    // The event under its new name has fields of its own.
    if (hadFocus) setTimeout(() => document.querySelector<HTMLElement>(TITLE)?.focus());
  };
  return (
    <>
      <div class="column">
        <div class="panel grow">
          <section>
            <div class="row title-row">
              <TextField
                class="title"
                label="Event name"
                value={id}
                check={checkName(eventIds.value)}
                onCommit={(name) => rename(name).catch(reportError)}
              />
              <RemoveButton text="Delete" paths={pathsOf(id)} onRemove={() => deleteEvent(id)} />
            </div>
            <ClipEditor label="Clips" slot={rootClipSlot(id)} owner={id} />
          </section>
          <section>
            <Release id={id} />
          </section>
        </div>
        <section class="card audition" aria-label="Audition">
          <div class="controls">
            <div class="row">
              <Button class="primary" onClick={() => play(id)}>
                Play
              </Button>
              <StopButton id={id} />
              <NowPlaying />
            </div>
            <Parameters of={built} />
          </div>
          {built?.is3D === true && <TopView event={built} />}
        </section>
      </div>
      <aside class="panel" aria-label="Event options">
        <EventOptions id={id} />
        <SoundFiles id={id} />
      </aside>
    </>
  );
}

function StopButton({ id }: { id: string }) {
  return (
    <Button disabled={!playing.value.some(({ event }) => event.id === id)} onClick={() => stop(id)}>
      Stop
    </Button>
  );
}

function Welcome() {
  return (
    <div class="card introduction">
      <h2>No sounds yet</h2>
      <p>Drop recordings, folders or a zip anywhere on this page. Each file becomes an event.</p>
      <dl>
        <dt>door.wav</dt>
        <dd>the event "door"</dd>
        <dt>grass.pool/</dt>
        <dd>a folder of variants, which take turns</dd>
        <dt>stone.take.wav</dt>
        <dd>a recording of many hits, sliced into variants</dd>
        <dt>wind.loop.flac</dt>
        <dd>a loop</dd>
        <dt>music/theme.wav</dt>
        <dd>on the music bus</dd>
      </dl>
      <Button class="primary" onClick={pickFiles}>
        Choose files
      </Button>
    </div>
  );
}
