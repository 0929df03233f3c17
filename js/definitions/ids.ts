// A build's `bank.d.ts` adds a key to these for each of its ids. Add your own in the same way.

// biome-ignore-start lint/suspicious/noEmptyInterface: only an interface can be added to.
export interface EventIds {}
export interface ScoreIds {}
export interface SnapshotIds {}
// biome-ignore-end lint/suspicious/noEmptyInterface: only an interface can be added to.

/** Once any id is known, one that is spelt out must be among them. A plain `string` always passes. */
export type KnownId<Id extends string, Known = EventIds> = [keyof Known] extends [never]
  ? Id
  : (Id & Unspelt<Id>) | (keyof Known & string);

/** Those that stand for many strings. The index keeps `Id` from being inferred here. */
type Unspelt<Id extends string> = [
  Id extends unknown ? (Record<never, never> extends Record<Id, true> ? Id : never) : never,
][Id extends unknown ? 0 : never];
