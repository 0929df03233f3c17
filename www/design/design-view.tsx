import type { ComponentChildren } from "preact";
import { useEffect, useErrorBoundary } from "preact/hooks";
import { parametersIn } from "../audition/parameters.js";
import { Suggestions } from "../form/fields.js";
import { messageOf } from "../shared/dom.js";
import { Notice } from "../ui/notice.js";
import "./design.css";
import { design, folder, problem, unreadable } from "./design.js";

const BUILT_IN = ["$distance", "$angle", "$speed", "$occlusion", "$time"];

/**
 * A view of bank.json, under whatever is wrong with that. A hidden one is not rendered, so that it
 * adds nothing to the cost of an edit.
 */
export function DesignView({ active, children }: { active: boolean; children: ComponentChildren }) {
  if (!active) return null;
  if (unreadable.value) {
    return (
      <div class="notices design-problems">
        <Notice text={`${unreadable.value}. Correct the file, and this page will follow.`} />
      </div>
    );
  }
  const { warnings } = folder.value;
  const names = [...parametersIn(design.value).keys(), ...BUILT_IN];
  return (
    <>
      {(problem.value || warnings.length > 0) && (
        <div class="notices design-problems">
          {problem.value && <Notice text={problem.value} />}
          {warnings.map((warning) => (
            <Notice key={warning} text={warning} isError={false} />
          ))}
        </div>
      )}
      <UnlessMisshapen>{children}</UnlessMisshapen>
      <Suggestions id="parameter-names" names={names} />
    </>
  );
}

/** A mistake made by hand can be too deep to draw. The notice above then names it. */
function UnlessMisshapen({ children }: { children: ComponentChildren }) {
  const [crash, recover] = useErrorBoundary();
  const current = design.value;
  useEffect(() => () => recover(), [current]);
  if (crash && !problem.value) return <Notice text={`This view has failed: ${messageOf(crash)}`} />;
  return crash ? null : children;
}
