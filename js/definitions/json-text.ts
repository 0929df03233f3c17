import { failure, messageOf } from "../errors.js";
import { isBytes } from "../stored-bytes.js";

/**
 * Parses JSON text or its bytes, and passes on anything else.
 * @internal
 */
export function readJSON(json: object | string, subject: string): object {
  if (typeof json !== "string" && !isBytes(json)) return json;
  try {
    const text = isBytes(json) ? new TextDecoder("utf-8", { fatal: true }).decode(json) : json;
    return JSON.parse(text.trim());
  } catch (cause) {
    throw failure("invalid-json", `${subject} is not valid JSON: ${messageOf(cause)}`, cause);
  }
}
