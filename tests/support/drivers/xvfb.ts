import { startDaemon } from "./daemon.js";

/** A display that nobody sees. Xvfb picks a free number, and prints it when it is ready. */
export async function startXvfb() {
  const args = ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1024x768x24"];
  const { match, stop } = await startDaemon("Xvfb", args, /^(\d+)\n/m);
  return { env: { DISPLAY: `:${match[1]}`, GDK_BACKEND: "x11" }, stop };
}
