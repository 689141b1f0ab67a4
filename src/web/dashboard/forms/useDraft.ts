// Whatever is typed and not yet sent outlives its page, and closing the browser's tab asks first.
import { useSyncExternalStore } from 'react';
import type { Binding } from './Binding.js';

const drafts = new Map<string, unknown>();
const listeners = new Set<() => void>();

export const hasDrafts = (): boolean => drafts.size > 0;

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function notify(): void {
  listeners.forEach((listener) => listener());
}

/** Discards the drafts whose keys begin so, by default all. What is on the page shows it only when it is next drawn. */
export function forgetDrafts(start = ''): void {
  for (const key of drafts.keys()) if (key.startsWith(start)) drafts.delete(key);
}

export interface Draft<Value> extends Binding<Value> {
  set: (value: Value) => void;
  isChanged: boolean;
  discard: () => void;
}

/** State that is still there when the user comes back, until it is discarded. */
export function useDraft<Value>(key: string, initial: Value): Draft<Value> {
  const draft = useSyncExternalStore(subscribe, () => drafts.get(key) as Value | undefined);
  return {
    value: draft ?? initial,
    isChanged: draft !== undefined,
    set(value) {
      drafts.set(key, value);
      notify();
    },
    discard() {
      drafts.delete(key);
      notify();
    },
  };
}
