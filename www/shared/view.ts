export interface View {
  /** A hidden view draws nothing and makes no sound. */
  setShown(shown: boolean): void;
}
