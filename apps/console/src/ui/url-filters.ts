import { useSearchParams } from 'react-router';

type Value = string | number | readonly string[] | null | undefined;

interface UrlFilters {
  text: (name: string) => string | undefined;
  number: (name: string) => number | undefined;
  date: (name: string) => string | undefined;
  /** Values that are not among `allowed` are ignored. */
  oneOf: <Choice extends string>(name: string, allowed: readonly Choice[]) => Choice | undefined;
  manyOf: <Choice extends string>(name: string, allowed: readonly Choice[]) => Choice[];
  /** Changes the named filters, and keeps the others. An empty value removes one. */
  set: (changes: Record<string, Value>) => void;
}

/** Filters, tabs and pages live in the address, so that a link shows a colleague the same thing. */
export function useUrlFilters(): UrlFilters {
  const [params, setParams] = useSearchParams();
  return {
    text: (name) => params.get(name) || undefined,
    number: (name) => (/^\d+$/.test(params.get(name) ?? '') ? Number(params.get(name)) : undefined),
    date: (name) =>
      params.getAll(name).find((text) => /^\d{4}-\d\d-\d\d$/.test(text) && Date.parse(text) >= 0),
    oneOf: (name, allowed) => allowed.find((choice) => choice === params.get(name)),
    manyOf: (name, allowed) => allowed.filter((choice) => params.has(name, choice)),
    set(changes) {
      const next = new URLSearchParams(location.search);
      for (const [name, value] of Object.entries(changes)) {
        next.delete(name);
        for (const item of [value ?? []].flat()) if (item !== '') next.append(name, String(item));
      }
      setParams(next, { replace: true, preventScrollReset: true });
    },
  };
}
