import type { SliceProgress, WorkOptions } from "heelstrike/slice";
import { messageOf } from "../shared/dom.js";
import { OPERATIONS } from "./operations.js";

export type Operations = typeof OPERATIONS;

/** With no `name`, it cancels the call that has this `id`. */
export interface Call {
  id: number;
  name?: keyof Operations;
  args?: unknown[];
}

type Answer = { progress: SliceProgress } | { error: string } | { result: unknown };
export type Reply = Answer & { id: number };

const running = new Map<number, AbortController>();

self.onmessage = ({ data: { id, name, args = [] } }: MessageEvent<Call>) => {
  if (!name) return running.get(id)?.abort();
  const reply = (answer: Answer) => self.postMessage({ id, ...answer });
  const call = new AbortController();
  running.set(id, call);
  const operation = OPERATIONS[name] as (work: WorkOptions, ...args: unknown[]) => Promise<unknown>;
  operation({ signal: call.signal, onProgress: (progress) => reply({ progress }) }, ...args)
    .then((result) => reply({ result }))
    .catch((error) => reply({ error: messageOf(error) }))
    .finally(() => running.delete(id));
};
