import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';

export interface Selection<Key> {
  /** All that the filter matches, on whatever page. */
  all: boolean;
  /** The rows that are ticked or, with `all`, those that are not. */
  keys: Key[];
  /** How many of `keys` are in the list. */
  listed: number;
  selectAll: () => void;
  clear: () => void;
  /** For the table that shows these rows. */
  ofPage: (shown: Key[]) => { selectedRowKeys: Key[]; onChange: (ticked: unknown[]) => void };
}

/** A selection holds for one list, and loses the rows that leave it, so that nothing unseen is acted on. */
export function useSelection<Key>(list: object, findListed: (keys: Key[]) => Promise<Key[]>): Selection<Key> {
  const scope = JSON.stringify(list);
  const [state, setState] = useState({ scope, all: false, keys: [] as Key[] });
  const select = (all: boolean, keys: Key[]): void => setState({ scope, all, keys });
  const { all, keys } = state;
  const { data: listed = keys } = useQuery({
    queryKey: ['selection', state.scope, keys],
    queryFn: () => findListed(keys),
    enabled: keys.length > 0,
    meta: { live: true },
    gcTime: 0,
  });
  if (state.scope !== scope) select(false, []);
  // A row that was unticked stays so, in case it comes back.
  else if (!all && listed.length < keys.length) select(false, listed);

  return {
    all,
    keys,
    listed: listed.length,
    selectAll: () => select(true, []),
    clear: () => select(false, []),
    ofPage: (shown) => ({
      selectedRowKeys: shown.filter((key) => keys.includes(key) !== all),
      onChange: (ticked) =>
        select(all, [
          ...keys.filter((key) => !shown.includes(key)),
          ...shown.filter((key) => ticked.includes(key) !== all),
        ]),
    }),
  };
}
