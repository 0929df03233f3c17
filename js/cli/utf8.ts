/** Refuses any other encoding, whose accented letters a rewrite of the file would destroy. */
export function utf8Text(bytes: Uint8Array | undefined): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new Error("its encoding is not UTF-8; save it as UTF-8", { cause });
  }
}
