import { computed } from "@preact/signals";
import { DefaultBus } from "heelstrike";
import { downstream, type Outputs } from "../../js/solo.js";
import { BUS_KEYS, buses, busIds, commit, design } from "../design/design.js";
import { freeName, objectsIn, renameKey, renameUnder } from "../design/names.js";
import type { Bus, Design } from "../design/types.js";

/** Sounds go to these without saying so, and so will the next file that is added. */
export function isPermanent(id: string): boolean {
  return id !== DefaultBus.Master && Object.values<string>(DefaultBus).includes(id);
}

/** Each bus after its parent. Any that a circle of parents leaves out come last. */
export function inTreeOrder(all: Bus[]): Bus[] {
  const ordered = new Set<Bus>();
  const visit = (bus: Bus) => {
    if (ordered.has(bus)) return;
    ordered.add(bus);
    all.filter(({ parentId }) => parentId === bus.id).forEach(visit);
  };
  all.filter(({ parentId }) => !parentId).forEach(visit);
  return [...new Set([...ordered, ...all])];
}

export const outputs = computed((): Outputs => {
  const of = ({ parentId, sends = [] }: Bus) =>
    [parentId ?? [], sends.map((send) => send.targetBusId)].flat();
  return new Map(buses.value?.map((bus) => [bus.id, of(bus)]));
});

/** The buses that this one can feed without making a circle. */
export function targetsFor(id: string): string[] {
  return busIds.value.filter((other) => !downstream(outputs.value, other).has(id));
}

export function addBus(): string | undefined {
  const all = buses.value ?? [];
  const bus = { id: freeName("bus", busIds.value), parentId: inTreeOrder(all)[0]?.id };
  return buses.set([...all, bus], { label: "Add a bus" }) ? bus.id : undefined;
}

/** Everything that names the bus follows it. */
export function renameBus(from: string, to: string): boolean {
  const next = renameUnder(withBuses(), BUS_KEYS, from, to);
  for (const bus of next.buses ?? []) if (bus.id === from) bus.id = to;
  for (const snapshot of next.snapshots ?? []) snapshot.gains = renameKey(snapshot.gains, from, to);
  return commit(next, { label: `Rename the bus ${from}` });
}

/** What played on it goes to its parent. Its sends, bindings and duckers go with it. */
export function deleteBus(id: string, parentId: string): void {
  const next = structuredClone(withBuses());
  const isGone = (key: string, item: Record<string, unknown>) =>
    key === "buses" ? item.id === id : BUS_KEYS.some((name) => item[name] === id);
  for (const holder of objectsIn(next)) {
    for (const key of ["buses", "sends", "bindings", "duckers"]) {
      const list = holder[key];
      if (!Array.isArray(list) || !list.some((item) => isGone(key, item))) continue;
      holder[key] = list.filter((item) => !isGone(key, item));
      if ((holder[key] as unknown[]).length === 0) delete holder[key];
    }
  }
  for (const { gains } of next.snapshots ?? []) delete gains[id];
  commit(renameUnder(next, BUS_KEYS, id, parentId), { label: `Delete the bus ${id}` });
}

export function withBuses(): Design {
  return { ...design.value, buses: buses.value };
}
