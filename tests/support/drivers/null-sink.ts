import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { findPulseAudio } from "../../../scripts/lib/browsers.js";
import { startDaemon } from "./daemon.js";

export interface NullSink {
  /** Sends a program's sound to the sink. */
  env: Record<string, string>;
  stop(): Promise<void>;
}

/** A private sound server that plays to nothing, with a device's clock. Needs PulseAudio. */
export async function startNullSink(): Promise<NullSink | undefined> {
  const pulseaudio = findPulseAudio();
  if (!pulseaudio) return undefined;
  const home = mkdtempSync(join(tmpdir(), "heelstrike-pulse-"));
  const socket = join(home, "socket");
  const daemon = await startDaemon(
    pulseaudio,
    [
      ...["-n", "--exit-idle-time=-1", "--use-pid-file=no", "--log-level=info"],
      "--log-target=stderr",
      // Without `norewinds` an idle sink sleeps for two seconds, and a new context waits for it.
      "--load=module-null-sink rate=48000 norewinds=1",
      `--load=module-native-protocol-unix auth-anonymous=1 socket=${socket}`,
    ],
    /Daemon startup complete/,
    { HOME: home, XDG_CONFIG_HOME: home, XDG_RUNTIME_DIR: home },
  );
  return {
    env: { PULSE_SERVER: `unix:${socket}` },
    async stop() {
      await daemon.stop();
      rmSync(home, { recursive: true, force: true });
    },
  };
}
