import { append, optionalList, type Slot } from "../design/slot.js";
import type { Rule, Score } from "../design/types.js";
import { Fields } from "../form/fields.js";
import { Group, Item } from "../form/group.js";
import { definition } from "../form/schema.js";
import { reportError } from "../shell/notices.js";
import { Button } from "../ui/controls.js";
import { tryChange } from "./performance.js";
import { tempoOf } from "./scores.js";

export function Rules({ slot, chosen }: { slot: Slot<Score>; chosen: string }) {
  const score = slot.value as Score;
  const list = optionalList(slot.at("transitions"));
  const names = Object.keys(score.sections);
  return (
    <Group title="Rules" onAdd={() => append(list, { to: chosen }, "Add a rule")}>
      {list.value?.length === 0 && (
        <p class="hint">With no rule, a change comes at the next bar.</p>
      )}
      {list.value?.map((rule, at) => {
        const title = `From ${rule.from ?? "any"} to ${rule.to ?? "any"}`;
        const change = changeUnder(rule, score);
        const hear = () => {
          if (!change) return;
          const [from, to] = change;
          const section = score.sections[from];
          // Just into the last bar, so that a change at the end is not long in coming.
          const beats = ((section?.bars ?? 1) - 1) * tempoOf(score, section).beatsPerBar + 0.01;
          tryChange(score.id, from, to, beats).catch(reportError);
        };
        const action = change ? (
          <Button class="small" aria-label={`Try: ${title}`} onClick={hear}>
            Try
          </Button>
        ) : (
          <span class="hint warning">No change uses it</span>
        );
        return (
          <Item key={at} title={title} slot={list.at(at)} actions={action}>
            <Fields
              schema={definition("Transition")}
              slot={list.at(at).as()}
              choices={{ from: names, to: names, via: names }}
              none={{ from: "any", to: "any", on: "bar" }}
            />
          </Item>
        );
      })}
    </Group>
  );
}

/** A change for which this rule is the one that wins. */
function changeUnder(rule: Rule, { sections, transitions = [] }: Score) {
  const names = Object.keys(sections);
  const ends = ({ from, to }: Rule) => Number(!!from) + Number(!!to);
  const ranked = transitions.toSorted((a, b) => ends(b) - ends(a));
  for (const from of rule.from ? [rule.from] : names) {
    for (const to of rule.to ? [rule.to] : names) {
      const winner = ranked.find(
        (other) => (other.from ?? from) === from && (other.to ?? to) === to,
      );
      if (from !== to && winner === rule) return [from, to] as const;
    }
  }
  return undefined;
}
