/** Work that ends sooner shows no progress. */
const QUIET_MS = 700;

/** Progress on standard error: one line that updates on a terminal, an occasional line elsewhere. */
export function progressLine(name: string) {
  const { stderr } = process;
  let due = performance.now() + (stderr.isTTY ? QUIET_MS : 3 * QUIET_MS);
  let isShown = false;
  const clear = () => {
    if (isShown && stderr.isTTY) stderr.write("\r\x1b[K");
  };
  const show = ({ stage, fraction }: { stage: string; fraction: number }) => {
    if (performance.now() < due) return;
    due = performance.now() + (stderr.isTTY ? 100 : 3 * QUIET_MS);
    clear();
    stderr.write(`${name}: ${stage}, ${Math.floor(fraction * 100)}%${stderr.isTTY ? "" : "\n"}`);
    isShown = true;
  };
  return { show, clear };
}

/** The first and last columns are words, and the others figures. */
export function table(rows: string[][]): string[] {
  const widths = (rows[0] ?? []).map((_, column) =>
    Math.max(...rows.map((cells) => cells[column]?.length ?? 0)),
  );
  const width = (column: number) => widths[column] ?? 0;
  const pad = (cell: string, column: number, cells: string[]) =>
    column === 0 || column === cells.length - 1
      ? cell.padEnd(width(column))
      : cell.padStart(width(column));
  return rows.map((cells) => `  ${cells.map(pad).join("  ")}`.trimEnd());
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** A name from a file must not drive the terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, " ");
}
