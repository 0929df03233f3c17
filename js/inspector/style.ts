/**
 * The studio's colours.
 * @internal
 */
export const STYLE = `
:host { all: initial; position: fixed; top: 8px; right: 8px; z-index: 2147483647; color-scheme: dark;
  font: 12px/1.5 system-ui, sans-serif; font-variant-numeric: tabular-nums; color: #eceef2; }
:host([data-side="left"]) { right: auto; left: 8px; }
* { box-sizing: border-box; margin: 0; outline: none; }
aside { width: min(364px, calc(100vw - 16px)); max-height: calc(100dvh - 16px); overflow-y: auto;
  padding: 8px 12px; border: 1px solid #333945; border-radius: 8px; background: #111317f0;
  overscroll-behavior: contain; }
header, .row { display: flex; align-items: center; gap: 0 6px; }
h1 { flex: 1; font-size: 13px; color: #f5924a; }
details { margin-top: 6px; padding-top: 4px; border-top: 1px solid #333945; }
summary { font-weight: 600; cursor: pointer; }
small, .why, .virtual, .paused, .silenced, .top-view p { color: #9da5b4; font: inherit; font-weight: 400; }
button { min-width: 22px; padding: 0 6px; border: 1px solid #333945; border-radius: 4px;
  background: #272b34; color: inherit; font: inherit; cursor: pointer; }
button[aria-pressed="true"] { background: #f5924a; color: #1a1208; }
.list { height: 168px; overflow-y: auto; }
.row { flex-wrap: wrap; min-height: 22px; }
.row b { flex: 1; min-width: 0; overflow: hidden; font-weight: 400; text-overflow: ellipsis; white-space: nowrap; }
p.why { flex-basis: 100%; padding-left: 10px; }
.figure { width: 60px; padding: 0; text-align: right; white-space: nowrap; }
.clipped { background: #ff8f85; color: #1a1208; text-align: center; }
.meter { position: relative; width: 100px; height: 8px; border-radius: 2px; background: #272b34; }
.meter i { position: absolute; height: 100%; border-radius: 2px; background: #45c9b5; }
.meter .peak { opacity: 0.35; }
.playing { color: #45c9b5; }
.waiting { color: #f2c55c; }
.top-view { position: relative; }
.top-view p { position: absolute; right: 4px; bottom: 4px; display: flex; gap: 4px; align-items: center; }
svg { display: block; width: 100%; border-radius: 4px; background: #1a1d23; fill: currentColor; font-size: 10px; }
.ring { fill: none; stroke: #333945; }
.zone { color: #f2c55c; }
.zone :not(text) { fill-opacity: 0.08; stroke: currentColor; stroke-opacity: 0.5; }
.listener { color: #f5924a; }
`;
