import { failure, type HeelstrikeError } from "../errors.js";

const MOST_NAMED = 3;

/** One error for many files. It names the first few, and has the first as its cause. */
export function loadFailure(errors: HeelstrikeError[]): HeelstrikeError {
  const [first] = errors as [HeelstrikeError];
  const parts = errors.slice(0, MOST_NAMED).map(({ message }) => message);
  if (errors.length > MOST_NAMED) parts.push(`and ${errors.length - MOST_NAMED} more`);
  return failure(first.code, parts.join("; "), first);
}
