import { useMe } from '../../session';
import { useMessages } from './messages';

/** Why the user may not change pools, workers and limits, if they may not. */
export function useAdminRefusal(): string | null {
  const t = useMessages();
  return useMe().siteAdmin ? null : t.needsSiteAdmin;
}
