import { useId, useLayoutEffect, useRef } from "preact/hooks";

interface ChoicesProps {
  label: string;
  options: readonly (readonly [value: string, text: string])[];
  value: string;
  onChange(value: string): void;
  /** Down the side, and not in a row. */
  isList?: boolean;
}

/** Radio buttons, which keep the checked one in view. */
export function Choices({ label, options, value, onChange, isList }: ChoicesProps) {
  const name = useId();
  const checked = useRef<HTMLLabelElement>(null);
  useLayoutEffect(() => void checked.current?.scrollIntoView({ block: "nearest" }), [value]);
  return (
    <div class={isList ? "choices list" : "choices"} role="radiogroup" aria-label={label}>
      {options.map(([each, text]) => (
        <label key={each} title={text} ref={each === value ? checked : undefined}>
          <input
            type="radio"
            name={name}
            checked={each === value}
            onChange={() => onChange(each)}
          />
          {text}
        </label>
      ))}
    </div>
  );
}
