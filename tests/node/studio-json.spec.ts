import { formatJson } from "../../www/project/json.js";
import { expect, test } from "../support/fixtures.js";

const BY_HAND = `{
\t"events": [
\t\t{"id":"door",   "gain": -6.0},

\t\t{
\t\t\t"id": "caf\\u00e9",
\t\t\t"pitch": 1e2
\t\t}
\t]
}`;

function edited(text, change, options?) {
  const value = JSON.parse(text);
  change(value);
  return formatJson(value, text, options);
}

test("an edit changes its own characters, and keeps the writer's layout", () => {
  expect(edited(BY_HAND, () => {})).toBe(BY_HAND);
  expect(edited(BY_HAND, ({ events }) => Object.assign(events[0], { gain: -3 }))).toBe(
    BY_HAND.replace("-6.0", "-3"),
  );
  expect(edited(BY_HAND, ({ events }) => Object.assign(events[1], { is3D: true }))).toBe(
    BY_HAND.replace("1e2", '1e2,\n\t\t\t"is3D": true'),
  );
  expect(edited(BY_HAND, ({ events }) => events.shift())).toBe(
    BY_HAND.replace('{"id":"door",   "gain": -6.0},\n\n\t\t', ""),
  );
  const windows = BY_HAND.replaceAll("\n", "\r\n");
  expect(edited(windows, (bank) => Object.assign(bank, { buses: [{ id: "a" }] }))).not.toMatch(
    /[^\r]\n/,
  );
});

test("a new file has a line for each item of a list", () => {
  expect(formatJson({ events: [{ id: "a" }, { id: "b", children: ["c", "d"] }] })).toBe(`{
  "events": [
    { "id": "a" },
    { "id": "b", "children": ["c", "d"] }
  ]
}
`);
});

test("keys keep their order, unless the order matters", () => {
  const text = '{ "a": 1.0, "b": 2 }';
  expect(formatJson({ b: 2, a: 1 }, text)).toBe(text);
  expect(formatJson({ b: 2, a: 1 }, text, { reorder: true })).toBe('{ "b": 2, "a": 1.0 }');
});

test("whatever the two values, the text says the new one", () => {
  let seed = 1;
  const below = (count) => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed % count;
  };
  const some = (make) => Array.from({ length: below(4) }, make);
  const random = (depth) => {
    const kind = below(depth > 0 ? 4 : 2);
    if (kind < 2) return [0, -1.5, null, true, "", 'a"\n', "x".repeat(60)][below(7)];
    if (kind === 2) return some(() => random(depth - 1));
    return Object.fromEntries(some(() => [["a", "b", "7", "length"][below(4)], random(depth - 1)]));
  };
  let text = "";
  for (let round = 0; round < 2000; round++) {
    const value = { root: random(4) };
    text = formatJson(value, round % 50 ? text : JSON.stringify({ root: random(4) }), {
      reorder: round % 2 > 0,
    });
    expect(JSON.parse(text)).toEqual(value);
  }
});
