/**
 * By each bus's id: its parent, and the buses that it sends to.
 * @internal
 */
export type Outputs = ReadonlyMap<string, readonly string[]>;

/**
 * The bus, and all that its sound reaches.
 * @internal
 */
export function downstream(outputs: Outputs, id: string): Set<string> {
  const reached = new Set([id]);
  for (const each of reached) for (const next of outputs.get(each) ?? []) reached.add(next);
  return reached;
}

/**
 * A solo keeps the buses that feed it, and all that those feed in turn.
 * @internal
 */
export function silencedBySolo(outputs: Outputs, soloed: Iterable<string>): Set<string> {
  const [ids, solos] = [[...outputs.keys()], [...soloed].filter((id) => outputs.has(id))];
  if (solos.length === 0) return new Set();
  const ways = ids.map((id) => downstream(outputs, id));
  const heard = new Set(ways.flatMap((way) => (solos.some((id) => way.has(id)) ? [...way] : [])));
  return new Set(ids.filter((id) => !heard.has(id)));
}
