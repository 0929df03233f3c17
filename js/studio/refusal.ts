import type { IncomingMessage } from "node:http";

/** A request that is answered with an HTTP error, and the reason as its text. */
export class Refusal extends Error {
  readonly status: number;

  constructor(status: number, reason: string) {
    super(reason);
    this.status = status;
  }
}

const LOOPBACK_ADDRESS = /^(::1|(::ffff:)?127(\.\d+){3})$/;
const LOOPBACK_HOST = /^(localhost|127(\.\d+){3}|\[::1\])(:\d+)?$/i;

/** Holds wherever the server listens, as with `vite --host`, and behind a tunnel. */
export function requireThisComputer({ socket, headers }: IncomingMessage): void {
  const isForwarded = "forwarded" in headers || "x-forwarded-for" in headers;
  const isLocal = LOOPBACK_ADDRESS.test(socket.remoteAddress ?? "") && !isForwarded;
  // Any other name could be a site's own, pointed at this computer.
  if (!isLocal || !LOOPBACK_HOST.test(hostOf(headers))) {
    throw new Refusal(403, "the studio answers only on this computer, at localhost or 127.0.0.1");
  }
}

export function requireOwnPage({ headers }: IncomingMessage): void {
  const { origin, "sec-fetch-site": site = "none" } = headers;
  const isOwn = origin === undefined || origin.replace(/^https?:\/\//, "") === hostOf(headers);
  if (!isOwn || !["same-origin", "none"].includes(site)) {
    throw new Refusal(403, "only the studio's own page may use the sound folder");
  }
}

function hostOf(headers: IncomingMessage["headers"]): string {
  return String(headers.host ?? headers[":authority"]);
}
