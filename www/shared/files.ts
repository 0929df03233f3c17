import { el, find, messageOf } from "./dom.js";

/** Reports files picked with any of a view's `data-pick` buttons. */
export function receivePicks(root: HTMLElement, onFiles: (files: File[]) => void): void {
  const picker = el("input", { type: "file", multiple: true, hidden: true });
  picker.onchange = () => {
    if (picker.files?.length) onFiles([...picker.files]);
    picker.value = "";
  };
  root.append(picker);
  for (const button of root.querySelectorAll<HTMLElement>("[data-pick]")) {
    button.onclick = () => picker.click();
  }
}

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

/** Says what is wrong with a file, in a list that stays until it is dismissed. */
export function explain(listId: string, file: string, error: unknown): void {
  const problem = messageOf(error);
  const text = el("span", {}, problem.includes(file) ? problem : `${file}: ${problem}`);
  const dismiss = el("button", { type: "button" }, "Dismiss");
  const notice = el("p", { className: "notice", role: "alert" }, text, dismiss);
  dismiss.onclick = () => notice.remove();
  const list = find(listId);
  [...list.children].find((other) => other.textContent === notice.textContent)?.remove();
  list.append(notice);
}

export function forgetProblems(listId: string): void {
  for (const notice of find(listId).querySelectorAll("[role=alert]")) notice.remove();
}

/** Offers to take back what has just been done. */
export function offer(listId: string, done: string, label: string, takeBack: () => void): void {
  const button = el("button", { type: "button" }, label);
  const dismiss = el("button", { type: "button" }, "Dismiss");
  const text = el("span", { className: "grow" }, done);
  const notice = el("p", { className: "notice offer" }, text, dismiss, button);
  dismiss.onclick = () => notice.remove();
  button.onclick = () => {
    notice.remove();
    takeBack();
  };
  find(listId).append(notice);
  button.focus();
}
