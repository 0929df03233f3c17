import { messageOf } from "../shared/dom.js";
import { retryFailed } from "../shared/tasks.js";
import { Button } from "../ui/controls.js";
import { Notice } from "../ui/notice.js";
import type { Character } from "./character.js";
import { measureAgain } from "./measuring.js";

/** What keeps a character's marks from being shown, or from being right. */
export function Problem({ character }: { character: Character }) {
  const { problem, stored, analysis, differences } = character;
  if (problem.value) {
    const { path, error } = problem.value;
    const findFeet = () => measureAgain(character, "Find the feet", { bones: undefined });
    return (
      <Notice text={`${path}: ${messageOf(error)}`}>
        {stored.value.markup?.bones && <Button onClick={findFeet}>Find the feet</Button>}
        {!stored.value.error && <Button onClick={retryFailed}>Try again</Button>}
      </Notice>
    );
  }
  if (analysis.value?.clips.length === 0) {
    const text = `${character.name} has no animation: drop its clip files next.`;
    return <Notice text={text} isError={false} />;
  }
  const [first, ...more] = differences.value;
  if (!first) return null;
  const rest = more.length > 0 ? `, and ${more.length} more` : "";
  return (
    <Notice isError={false} text={`The markup does not match the rig: ${first}${rest}.`}>
      <Button onClick={() => measureAgain(character, "Measure again")}>Measure again</Button>
    </Notice>
  );
}
