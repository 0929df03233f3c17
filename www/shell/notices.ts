import { signal } from "@preact/signals";
import { messageOf } from "../shared/dom.js";

export interface Message {
  text: string;
  isError: boolean;
  action?: { label: string; run(): void };
}

const INFORM_MS = 8000;
export const messages = signal<Message[]>([]);

/** Says what went wrong, and with which file, until it is dismissed. */
export function reportError(error: unknown, file?: string): void {
  const problem = messageOf(error);
  show({ text: !file || problem.includes(file) ? problem : `${file}: ${problem}`, isError: true });
}

/** Says what has just happened, for a few seconds. */
export function inform(text: string, action?: Message["action"]): Message {
  const message = { text, isError: false, action };
  show(message);
  setTimeout(() => dismiss(message), INFORM_MS);
  return message;
}

export function dismissErrors(): void {
  messages.value = messages.peek().filter(({ isError }) => !isError);
}

function show(message: Message): void {
  messages.value = [...messages.peek().filter(({ text }) => text !== message.text), message];
}

export function dismiss(message: Message): void {
  messages.value = messages.peek().filter((other) => other !== message);
}
