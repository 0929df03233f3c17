import { el } from "./dom.js";

export async function exampleFile(name: string): Promise<File> {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return new File([await response.blob()], name);
}

export function download(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content]));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function stem(name: string): string {
  return name.replace(/\.[^.]*$/, "");
}
