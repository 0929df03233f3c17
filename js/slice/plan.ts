import { failure } from "../errors.js";
import { type SlicePlan, SliceRequest, startTools } from "../wasm/tools.js";
import { checkSamples, decodeFile, isSamples, nameOf } from "./input.js";
import { Pacer } from "./pacer.js";
import type { AudioInput, SliceProgress, SliceSettings } from "./types.js";

/**
 * Decides a take's cuts, lends them to `finish`, and then frees them.
 * @internal
 */
export async function withPlan<Result>(
  input: AudioInput,
  settings: SliceSettings,
  laterStages: SliceProgress["stage"][],
  finish: (plan: SlicePlan, pacer: Pacer) => Promise<Result>,
): Promise<Result> {
  if (typeof settings !== "object" || settings === null) {
    throw failure("invalid-option", "settings: must be an object");
  }
  const { name = nameOf(input), manifest, onProgress, signal, ...choices } = settings;
  if (name !== undefined && typeof name !== "string") {
    throw failure("invalid-option", "settings: name must be a string");
  }
  const decoding = isSamples(input) ? [] : (["decoding"] as const);
  const pacer = new Pacer([...decoding, "analysing", ...laterStages], { onProgress, signal });

  startTools();
  const owned: { free(): void }[] = [];
  const own = <Owned extends { free(): void }>(object: Owned) => {
    owned.push(object);
    return object;
  };
  try {
    const request = own(new SliceRequest(name, choices, manifest));
    const audio = isSamples(input) ? checkSamples(input) : await decodeFile(input, pacer);
    const survey = own(request.survey([...audio.channels], audio.sampleRate));
    await pacer.run("analysing", () => survey.advance());
    return await finish(own(survey.plan(request, [...(audio.warnings ?? [])])), pacer);
  } finally {
    for (const object of owned) object.free();
  }
}
