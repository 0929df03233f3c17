import type { RawEngine } from "../wasm/runtime.js";
import type { Network } from "./network.js";

/**
 * What loading needs of the engine.
 * @internal
 */
export interface FileHost {
  filesChanged(): void;
  readonly network: Network;
  readonly context: BaseAudioContext;
  readonly offline: boolean;
  /** Gone once the engine is disposed. */
  readonly raw: RawEngine | undefined;
}
