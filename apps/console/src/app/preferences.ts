import { useSyncExternalStore } from 'react';

interface Preference<Value> {
  use: () => Value;
  set: (value: Value) => void;
}

const listeners = new Set<() => void>();

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** A choice that this browser remembers. */
function preference<Value extends string>(name: string, fallback: Value): Preference<Value> {
  const key = `daywheel.${name}`;
  const read = () => (localStorage.getItem(key) as Value | null) ?? fallback;
  return {
    use: () => useSyncExternalStore(subscribe, read),
    set(value) {
      localStorage.setItem(key, value);
      for (const listener of listeners) listener();
    },
  };
}

export type Language = 'en' | 'zh';
export type Theme = 'light' | 'dark';

export const { use: useLanguage, set: setLanguage } = preference<Language>(
  'language',
  navigator.language.startsWith('zh') ? 'zh' : 'en',
);

export const { use: useTheme, set: setTheme } = preference<Theme>(
  'theme',
  matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light',
);

export const { use: useLastProject, set: setLastProject } = preference<string>('project', 'default');
