import { readdirSync, realpathSync, type Stats, statSync } from "node:fs";
import { join } from "node:path";
import { failure } from "../errors.js";
import { isClutter, isSource } from "../folder/sounds.js";

/** Ten times what a bank can hold, so that a home folder given by mistake is refused quickly. */
const MOST_FILES = 100_000;

/** Every file in a folder, by its path within it. Links are followed. */
export function scan(folder: string): Map<string, Stats> {
  const found = statSync(folder, { throwIfNoEntry: false });
  if (!found?.isDirectory()) {
    throw failure(
      "missing-file",
      found ? `${folder} is a file, not a folder` : `there is no folder ${folder}`,
    );
  }
  const files = new Map<string, Stats>();
  const visit = (prefix: string, above: string[]) => {
    const real = realpathSync(join(folder, prefix));
    // A link to a folder above it would go round for ever.
    if (above.includes(real)) return;
    for (const name of readdirSync(real).filter((each) => !isClutter(each))) {
      const path = prefix + name;
      const stats = statSync(join(real, name), { throwIfNoEntry: false });
      if (stats?.isDirectory()) visit(`${path}/`, [...above, real]);
      else if (stats?.isFile()) files.set(path, stats);
      else if (isSource(path))
        throw failure("unreadable-file", `${path} is a broken link, or no ordinary file`);
      if (files.size > MOST_FILES)
        throw failure("too-large", `${folder} holds over ${MOST_FILES} files`);
    }
  };
  visit("", []);
  return files;
}
