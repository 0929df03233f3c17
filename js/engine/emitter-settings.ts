import { AudioEmitter, type AudioEmitterOptions, EventDescription } from "../definitions/index.js";

/**
 * Checks an emitter's options, at a cost that does not grow with its event.
 * @internal
 */
export function emitterSettings(
  options: AudioEmitterOptions & Partial<Pick<AudioEmitter, "eventId">>,
): Required<AudioEmitterOptions> {
  const { event } = options;
  // An event was checked when it was made, so its id can stand in for it.
  const made = event instanceof EventDescription && !options.eventId ? event : undefined;
  const checked = AudioEmitter.from(made ? { ...options, event: made.id } : options);
  const { autoplay, volume } = checked;
  return { event: made ?? checked.event ?? checked.eventId, autoplay, volume };
}
