import type { ComponentChildren } from "preact";
import type { Edit } from "../design/slot.js";
import { Button } from "../ui/controls.js";

interface GroupProps {
  title: string;
  help?: string;
  onAdd?(): void;
  onRemove?(): void;
  /** More controls for the heading. */
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

/** A part of a form under a heading. */
export function Group({ title, help, onAdd, onRemove, actions, children }: GroupProps) {
  // One button for both, so that it keeps the focus.
  const verb = onAdd ? "Add" : "Remove";
  return (
    <fieldset class="group" aria-label={title}>
      <div class="heading">
        <h2 title={help?.replaceAll("`", "")}>{title}</h2>
        {actions}
        {(onAdd ?? onRemove) && (
          <Button class="small" aria-label={`${verb}: ${title}`} onClick={onAdd ?? onRemove}>
            {verb}
          </Button>
        )}
      </div>
      {children}
    </fieldset>
  );
}

interface ItemProps extends Pick<GroupProps, "title" | "actions" | "children"> {
  slot: { set(value: undefined, edit: Edit): unknown };
}

/** One of a list, which can be removed. */
export function Item({ title, slot, actions, children }: ItemProps) {
  const remove = () => slot.set(undefined, { label: `Remove ${title}` });
  return (
    <div class="item">
      <Group title={title} actions={actions} onRemove={remove}>
        {children}
      </Group>
    </div>
  );
}
