/** Has the browser ask before a reload or a closed tab throws away edits that were never downloaded. */
export function guardUnsaved(hasUnsavedEdits: () => boolean): void {
  addEventListener("beforeunload", (event) => {
    if (hasUnsavedEdits()) event.preventDefault();
  });
}
