import which from "which";
import { attempt, say } from "./shell.js";

/** Only as root: a test run should never stop to ask for a password. */
export function installFromApt(...packages: string[]): boolean {
  if (process.getuid?.() !== 0 || !which.sync("apt-get", { nothrow: true })) return false;
  say(`Installing ${packages.join(", ")} with apt-get`);
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  attempt("apt-get", ["update", "-qq"], { env });
  const flags = ["-y", "-qq", "--no-install-recommends"];
  return attempt("apt-get", ["install", ...flags, ...packages], { env });
}
