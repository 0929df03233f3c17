import { effect } from "@preact/signals";
import { useEffect, useRef, useState } from "preact/hooks";
import { Button, Slider } from "../ui/controls.js";
import type { Editor } from "./editor.js";
import { WAVEFORM_HEIGHT, Waveform } from "./waveform.js";

const ZOOM_A_WHEEL_PIXEL = 0.0008;

interface WaveEditorProps {
  editor: Editor;
  active: boolean;
  pick(index: number): void;
}

export function WaveEditor({ editor, active, pick }: WaveEditorProps) {
  const { take } = editor;
  const host = useRef<HTMLDivElement>(null);
  const [waveform, setWaveform] = useState<Waveform>();
  const samples = editor.samples.value;
  const isKnown = take.cuts.value !== undefined;
  const duration = take.found.value?.source.duration;
  const chosen = editor.chosen.value;

  useEffect(() => {
    // A hidden waveform has no width to be drawn in.
    if (!active || !samples || !duration || !isKnown || !host.current) return;
    if (waveform) waveform.showSamples(samples);
    else setWaveform(new Waveform(host.current, editor, { samples, duration }, pick));
  }, [active, samples, isKnown]);
  useEffect(() => {
    const stop = effect(() => waveform?.showCuts());
    return () => {
      stop();
      waveform?.dispose();
    };
  }, [waveform]);
  useEffect(() => waveform?.reveal(), [editor.index.value]);

  const zoomByWheel = (event: WheelEvent) => {
    if (event.shiftKey || Math.abs(event.deltaX) >= Math.abs(event.deltaY)) return;
    event.preventDefault();
    const x = event.clientX - (host.current?.getBoundingClientRect().left ?? 0);
    waveform?.zoomTo(waveform.zoom.value - ZOOM_A_WHEEL_PIXEL * event.deltaY, x);
  };
  const tools = [
    { text: "Add", key: "A", run: () => editor.add(), can: isKnown },
    { text: "Split", key: "S", run: () => editor.split(), can: chosen },
    {
      ...{ text: "Merge with next", key: "M", run: () => editor.merge() },
      can: chosen !== editor.cuts.value.at(-1),
    },
    { text: "Delete", key: "Delete", run: () => editor.remove(), can: chosen },
  ];
  return (
    <>
      <div
        id="slice-wave"
        ref={host}
        class={waveform?.isCrowded.value ? "crowded" : undefined}
        style={{ minHeight: `${WAVEFORM_HEIGHT}px` }}
        role="img"
        aria-label="Waveform and spectrogram, with the cuts"
        onWheel={zoomByWheel}
      />
      <div class="row tools">
        {tools.map(({ text, key, run, can }) => (
          <Button key={key} aria-keyshortcuts={key} disabled={!can} onClick={run}>
            {text}{" "}
            <span aria-hidden="true">
              <kbd>{key.slice(0, 3)}</kbd>
            </span>
          </Button>
        ))}
        <Slider
          label="Zoom"
          value={waveform?.zoom.value ?? 0}
          describe={percent}
          onInput={(amount) => waveform?.zoomTo(amount)}
        />
      </div>
      <p class="hint">
        Click a cut, or press ← →, to hear it. Drag an edge to move it, or drag in a gap for a new
        cut. Scroll to zoom.
      </p>
    </>
  );
}

export function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}
