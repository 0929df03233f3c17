import type { NullSink } from "./null-sink.js";

export interface LaunchOptions {
  /** Whether audio may start without a gesture. */
  autoplay: boolean;
  /** Where the sound goes. Without one, it is muted. */
  sink?: NullSink;
}

/** One tab of one browser. */
export interface Driver {
  goto(url: string): Promise<unknown>;
  /** Awaits an expression that gives a string. The page does not see this as a gesture. */
  evaluate(expression: string): Promise<string>;
  click(x: number, y: number): Promise<unknown>;
  close(): Promise<unknown>;
}
