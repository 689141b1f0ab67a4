import { useState } from 'react';
import { DEFAULTS } from '../generated/defaults.js';
import { type Range, RANGES } from '../generated/ranges.js';

/** A value that a field shows and changes. */
export interface Binding<Value> {
  value: Value;
  set(value: Value): void;
  /** What holds while the value is absent. */
  usual?: Value;
  range?: Range;
}

export type Optional<Value> = Binding<Value | null | undefined>;

export type Field<Whole> = <Key extends keyof Whole>(key: Key) => Binding<Whole[Key]>;

/** The bindings of an input object's fields. The object itself may be absent until one of them is set. */
export function fieldsOf<Whole extends object>(
  whole: Optional<Whole>,
  usual: Partial<NoInfer<Whole>> = {},
): Field<Whole> {
  const current = (whole.value ?? {}) as Whole;
  return (key) => ({ value: current[key], usual: usual[key], set: (value) => whole.set({ ...current, [key]: value }) });
}

/** The same with the defaults and ranges that the schema gives to this input type. */
export function inputFields<Whole extends object>(whole: Optional<Whole>, type: keyof typeof DEFAULTS): Field<Whole> {
  const field = fieldsOf(whole, DEFAULTS[type] as Partial<Whole>);
  return (key) => ({ ...field(key), range: RANGES[type][key as string] });
}

/** The binding of one item of a list. */
export function itemOf<Item>(
  { value: items, set }: { value: Item[]; set: (items: Item[]) => void },
  index: number,
): Binding<Item> {
  return { value: items[index], set: (item) => set(items.with(index, item)) };
}

/** A component's own state as a binding. */
export function useBinding<Value>(initial: Value): Binding<Value> {
  const [value, set] = useState(initial);
  return { value, set };
}

/** Fields that show something stored. Only those that were touched are among the changes, an emptied one as null. */
export function useChanges<Changes extends object>(stored: Changes): { field: Field<Changes>; changes: Changes } {
  const [changes, setChanges] = useState({} as Changes);
  const shown = { ...stored, ...changes };
  return {
    changes,
    field: (key) => ({ value: shown[key], set: (value) => setChanges({ ...changes, [key]: value ?? null }) }),
  };
}
