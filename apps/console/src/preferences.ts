import { qualifiedName } from '@daywheel/core/environment';
import { type Language, languageOf } from '@daywheel/core/messages/language';
import { useSyncExternalStore } from 'react';
import { environment } from './environment';

interface Preference<Value> {
  get: () => Value;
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
    get: read,
    use: () => useSyncExternalStore(subscribe, read),
    set(value) {
      localStorage.setItem(key, value);
      for (const listener of listeners) listener();
    },
  };
}

export type Theme = 'light' | 'dark';

export const {
  get: currentLanguage,
  use: useLanguage,
  set: setLanguage,
} = preference<Language>('language', languageOf(navigator.language));

export const { use: useTheme, set: setTheme } = preference<Theme>(
  'theme',
  matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light',
);

export const { use: useLastProject, set: setLastProject } = preference<string>(
  qualifiedName({ name: 'project', environment }),
  'default',
);
