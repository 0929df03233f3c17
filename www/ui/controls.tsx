import type { ButtonHTMLAttributes, ComponentChildren } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import { reportError } from "../shell/notices.js";

export function Button(props: ButtonHTMLAttributes<HTMLButtonElement>) {
  return <button type="button" {...props} />;
}

/** A key for `project.edit`'s `merge`, which is new for each drag and each visit by keyboard. */
export function useGesture() {
  const key = useRef({});
  const begin = () => {
    key.current = {};
  };
  return { key, handlers: { onPointerDown: begin, onFocus: begin } };
}

interface FieldProps<Value> {
  /** The accessible name. Leave it out inside a `<label>`. */
  label?: string;
  value: Value | undefined;
  placeholder?: string;
  disabled?: boolean;
  class?: string;
  id?: string;
}

interface TextFieldProps extends FieldProps<string> {
  onCommit(text: string): void;
  /** Says why a text cannot be taken. */
  check?(text: string): string | undefined;
  onKeyDown?(event: KeyboardEvent): void;
  list?: string;
  inputMode?: "decimal";
}

/** Shows `value`, except while something is being typed. Enter or leaving commits, Escape cancels. */
export function TextField(props: TextFieldProps) {
  const { label, value = "", onCommit, check, onKeyDown, ...rest } = props;
  const [draft, setDraft] = useState<{ text: string; over: string }>();
  // What was typed over another value, such as that of the cut chosen before, is never applied.
  const text = draft?.over === value ? draft.text : undefined;
  if (draft && text === undefined) setDraft(undefined);
  const commit = (input: HTMLInputElement, isLeaving: boolean) => {
    if (text === undefined) return;
    const trimmed = text.trim();
    const problem = trimmed === value ? undefined : check?.(trimmed);
    input.setCustomValidity(isLeaving ? "" : (problem ?? ""));
    if (problem && !isLeaving) return void input.reportValidity();
    setDraft(undefined);
    if (problem) reportError(`${label ?? input.labels?.[0]?.textContent}: ${problem}`);
    else if (trimmed !== value) onCommit(trimmed);
  };
  return (
    <input
      {...rest}
      type="text"
      autocomplete="off"
      spellcheck={false}
      aria-label={label}
      value={text ?? value}
      data-committed={text === undefined ? "" : undefined}
      onInput={({ currentTarget }) => {
        currentTarget.setCustomValidity("");
        setDraft({ text: currentTarget.value, over: value });
      }}
      onBlur={({ currentTarget }) => commit(currentTarget, true)}
      onKeyDown={(event) => {
        if (event.key === "Enter") commit(event.currentTarget, false);
        else if (event.key === "Escape") setDraft(undefined);
        else if (text === undefined) onKeyDown?.(event);
      }}
    />
  );
}

interface NumberFieldProps extends FieldProps<number> {
  min?: number;
  max?: number;
  /** What the up and down arrows add. */
  step?: number;
  /** Decimal places to show. */
  digits?: number;
  /** The arrows start here when the field is empty. */
  fallback?: number;
  /** `merge` is the same for a run of arrow presses. */
  onCommit(value: number, merge?: object): void;
  /** Lets the field be emptied. */
  onClear?(): void;
}

export function NumberField(props: NumberFieldProps) {
  const { value, min = -Infinity, max = Infinity, step = 1, digits, fallback, ...others } = props;
  const { onCommit, onClear, ...rest } = others;
  const arrows = useRef({ key: {}, value });
  const check = (text: string) => {
    if (text.trim() === "") return onClear ? undefined : "It needs a number.";
    if (!Number.isFinite(Number(text))) return `"${text}" is not a number.`;
    if (Number(text) < min) return `It must be at least ${min}.`;
    return Number(text) > max ? `It must be at most ${max}.` : undefined;
  };
  const nudge = (event: KeyboardEvent) => {
    const sign = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!sign) return;
    event.preventDefault();
    const moved = (value ?? fallback ?? 0) + sign * step * (event.shiftKey ? 10 : 1);
    const next = Math.min(max, Math.max(min, Number(moved.toPrecision(12))));
    const isSameRun = Math.abs((arrows.current.value ?? Number.NaN) - (value ?? 0)) < step / 2;
    arrows.current = { key: isSameRun ? arrows.current.key : {}, value: next };
    onCommit(next, arrows.current.key);
  };
  return (
    <TextField
      {...rest}
      inputMode="decimal"
      value={digits === undefined ? value?.toString() : value?.toFixed(digits)}
      check={check}
      onKeyDown={nudge}
      onCommit={(text) => (text.trim() === "" ? onClear?.() : onCommit(Number(text)))}
    />
  );
}

interface SliderProps {
  label: string;
  value: number;
  min?: number;
  max?: number;
  step?: number;
  disabled?: boolean;
  describe?(value: number): string;
  /** While it moves. `merge` is the same throughout one drag, or one visit by keyboard. */
  onInput?(value: number, merge: object): void;
  /** When it is let go. */
  onChange?(value: number, merge: object): void;
}

export function Slider(props: SliderProps) {
  const { label, value, min = 0, max = 1, step = 0.01, describe = String, disabled } = props;
  const id = useId();
  const { key, handlers } = useGesture();
  const [held, setHeld] = useState<number>();
  const shown = held ?? value;
  return (
    <div class="slider">
      <label for={id} title={label}>
        {label}
      </label>
      <input
        {...{ id, min, max, step, disabled, ...handlers }}
        type="range"
        value={shown}
        aria-valuetext={describe(shown)}
        onInput={({ currentTarget }) => {
          if (props.onInput) props.onInput(currentTarget.valueAsNumber, key.current);
          else setHeld(currentTarget.valueAsNumber);
        }}
        onChange={({ currentTarget }) => {
          setHeld(undefined);
          props.onChange?.(currentTarget.valueAsNumber, key.current);
        }}
      />
      <output for={id} aria-hidden="true">
        {describe(shown)}
      </output>
    </div>
  );
}

interface SwitchProps {
  checked: boolean;
  onChange(checked: boolean): void;
  children: ComponentChildren;
}

export function Switch({ checked, onChange, children }: SwitchProps) {
  return (
    <label class="switch">
      <input
        type="checkbox"
        checked={checked}
        onChange={({ currentTarget }) => {
          // An edit may be refused, so only the state ticks it.
          currentTarget.checked = checked;
          onChange(!checked);
        }}
      />
      {children}
    </label>
  );
}

interface SelectProps<Value> {
  label?: string;
  id?: string;
  value: Value;
  options: readonly (readonly [value: Value, text: string])[];
  /** Choosing does something, so an arrow key opens the list and does not choose. */
  isMenu?: boolean;
  onChange(value: Value): void;
}

/** A value that is not among the options is shown too, so that it is never taken for another. */
export function Select<Value>({ label, id, value, options, isMenu, onChange }: SelectProps<Value>) {
  const isListed = options.some(([other]) => other === value);
  const all = isListed ? options : [...options, [value, String(value)] as const];
  return (
    <select
      id={id}
      aria-label={label}
      onKeyDown={(event) => {
        if (!isMenu || !event.key.startsWith("Arrow") || !event.currentTarget.showPicker) return;
        event.preventDefault();
        event.currentTarget.showPicker();
      }}
      onChange={({ currentTarget }) => {
        const chosen = all[currentTarget.selectedIndex];
        currentTarget.selectedIndex = all.findIndex(([other]) => other === value);
        if (chosen) onChange(chosen[0]);
      }}
      value={all.findIndex(([other]) => other === value)}
    >
      {all.map(([, text], at) => (
        <option key={at} value={at}>
          {text}
        </option>
      ))}
    </select>
  );
}
