/** One of the page's three tabs. */
export interface View {
  /** A hidden view draws nothing and makes no sound. */
  setShown(shown: boolean): void;
  open?(files: File[]): void;
}
