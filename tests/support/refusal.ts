/** The `code: message` of the error that `action` must throw. */
export function refusal(action: () => unknown): string {
  try {
    action();
  } catch (error) {
    const { code, message } = error as { code?: string; message: string };
    return `${code}: ${message}`;
  }
  throw new Error("Nothing was thrown");
}
