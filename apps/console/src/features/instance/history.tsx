import type { InstanceDetail } from '@daywheel/core/api/instances';
import { causeMessage } from '@daywheel/core/lifecycle/causes';
import type { ReactNode } from 'react';
import { useSay } from '../../i18n/say';
import { EmptyState } from '../../ui/empty-state';
import { StateTag } from '../../ui/state-tag';
import { Time } from '../../ui/time';
import styles from './instance.module.css';
import { useMessages } from './messages';

export function History({ instance: { history, timezone } }: { instance: InstanceDetail }): ReactNode {
  const t = useMessages();
  const say = useSay();
  if (history.length === 0) return <EmptyState title={t.noHistory} />;
  return (
    <ol className={styles.history} reversed>
      {history.toReversed().map(({ at, state, reason, cause, actor, comment }, index) => (
        <li key={history.length - index}>
          <span className="muted">
            <Time value={at} zone={timezone} short seconds />
          </span>
          <span>
            <StateTag state={state} reason={reason} />
          </span>
          <span>
            {say(causeMessage(cause))}
            {actor && <strong> · {actor}</strong>}
            {comment && <q>{comment}</q>}
          </span>
        </li>
      ))}
    </ol>
  );
}
