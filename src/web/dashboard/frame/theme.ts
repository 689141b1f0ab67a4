import { useSyncExternalStore } from 'react';

type Theme = 'light' | 'dark';

const KEY = 'ontomics:theme';
let systemIsDark: MediaQueryList;
const listeners = new Set<() => void>();

function currentTheme(): Theme {
  return document.documentElement.dataset.theme as Theme;
}

/** Rendering must not read `matches`: in Chromium, reading it just after a change swallows the change's event. */
function applyTheme(): void {
  document.documentElement.dataset.theme = localStorage.getItem(KEY) ?? (systemIsDark.matches ? 'dark' : 'light');
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function startTheme(): void {
  systemIsDark = matchMedia('(prefers-color-scheme: dark)');
  systemIsDark.addEventListener('change', applyTheme);
  applyTheme();
}

/** Choosing the system's own theme goes back to following the system. */
export function chooseTheme(theme: Theme): void {
  if ((theme === 'dark') === systemIsDark.matches) localStorage.removeItem(KEY);
  else localStorage.setItem(KEY, theme);
  applyTheme();
}

export function useTheme(): Theme {
  return useSyncExternalStore(subscribe, currentTheme);
}
