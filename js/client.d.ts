// The imports that `heelstrike/vite` provides.

declare module "*?bank" {
  /** For `audio.loadBank`. */
  const bank: URL;
  export default bank;
}

declare module "*?contacts" {
  const markup: import("heelstrike").Markup;
  export default markup;
}
