import { el, find } from "./dom.js";

/** Shows a range's value in the `<output>` beside it, and reports it now and at each change. */
export function slider(
  id: string,
  describe: (value: number) => string,
  onInput?: (value: number) => void,
): { input: HTMLInputElement; show(value: number): void } {
  const input = find<HTMLInputElement>(id);
  const output = input.parentElement?.querySelector("output");
  const show = (value: number) => {
    input.valueAsNumber = value;
    input.ariaValueText = describe(value);
    output?.replaceChildren(describe(value));
  };
  const report = () => {
    show(input.valueAsNumber);
    onInput?.(input.valueAsNumber);
  };
  input.addEventListener("input", report);
  report();
  return { input, show };
}

/** Reports a checkbox's state now and at each change. */
export function toggle(id: string, onChange: (on: boolean) => void): void {
  const input = find<HTMLInputElement>(id);
  input.addEventListener("change", () => onChange(input.checked));
  onChange(input.checked);
}

/** Fills a group with radio buttons. What it returns checks one without reporting it. */
export function choices(
  id: string,
  labels: readonly string[],
  onChoose: (index: number) => void,
): (index: number) => void {
  const inputs = labels.map((_, index) =>
    el("input", { type: "radio", name: id, onchange: () => onChoose(index) }),
  );
  find(id).replaceChildren(
    ...inputs.map((input, at) => el("label", { title: labels[at] }, input, labels[at] ?? "")),
  );
  return (index) => {
    const input = inputs[index];
    if (input) input.checked = true;
  };
}

/** Scrolls a long group of choices to the checked one. */
export function revealChoice(id: string): void {
  find(id).querySelector(":checked")?.parentElement?.scrollIntoView({ block: "nearest" });
}

export function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}
