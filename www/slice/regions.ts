import RegionsPlugin, { type Region } from "wavesurfer.js/plugins/regions";
import { type Cut, keyOf, type Span } from "./cuts.js";
import { SHORTEST_CUT } from "./edits.js";

export interface RegionEvents {
  pick(index: number): void;
  resize(cut: Span, edges: Partial<Span>): void;
  draw(span: Span): void;
}

const COLOURS = { chosen: "#f5924a40", inPool: "#45c9b524", spare: "#9da5b41c" };

/** The cuts, as wavesurfer's regions. A drag is only reported: `show` alone says what is drawn. */
export class Regions {
  readonly plugin = RegionsPlugin.create();
  #drawn: { cut: Cut; region: Region }[] = [];

  /** Call it once the plugin has its waveform. */
  listen(on: RegionEvents): void {
    const indexOf = (region: Region) => this.#drawn.findIndex((each) => each.region === region);
    this.plugin.enableDragSelection({ color: COLOURS.chosen });
    this.plugin.on("region-created", (region) => {
      if (region.id.startsWith("cut-")) return;
      region.remove();
      on.draw({ start: region.start, end: region.end });
    });
    this.plugin.on("region-clicked", (region) => on.pick(indexOf(region)));
    this.plugin.on("region-updated", (region) => {
      const { cut } = this.#drawn[indexOf(region)] ?? {};
      if (!cut) return;
      const { start, end } = region;
      region.setOptions({ start: cut.start, end: cut.end });
      on.resize(cut, { start, end });
    });
  }

  /** Touches only the regions that differ, since a long take has a thousand. */
  show(cuts: Cut[], chosen: number): void {
    const spare = new Set(this.#drawn.map(({ region }) => region));
    const known = new Map(this.#drawn.map(({ cut, region }) => [keyOf(cut), region]));
    this.#drawn = cuts.map((cut, index) => {
      const color = COLOURS[index === chosen ? "chosen" : cut.inPool ? "inPool" : "spare"];
      const name = { id: `cut-${index + 1}`, content: `${index + 1}` };
      const region = known.get(keyOf(cut));
      if (region && spare.delete(region)) {
        if (region.id !== name.id) region.setOptions(name);
        if (region.color !== color) region.setOptions({ color });
        return { cut, region };
      }
      const fixed = { drag: false, minLength: SHORTEST_CUT, avoidOverlapping: false };
      const { start, end } = cut;
      return { cut, region: this.plugin.addRegion({ start, end, color, ...name, ...fixed }) };
    });
    for (const region of spare) region.remove();
  }
}
