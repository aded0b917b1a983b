import type { InstanceDetail } from '@daywheel/core/api/instances';
import { groupBy } from '@daywheel/core/group-by';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { defineMessages } from '../../i18n/messages';
import { paths } from '../../paths';
import { ToneTag } from '../../ui/state-tag';
import { VariableValue } from '../../ui/variable-value';
import { useMessages as useInstanceMessages } from './messages';
import styles from './values.module.css';

const useMessages = defineMessages({
  en: {
    ofWhen: 'When its condition was false',
    ofRun: 'Its run',
    changed: 'Since changed to',
    removed: 'Since removed',
  },
  zh: { ofWhen: '条件不成立时', ofRun: '所属工作流', changed: '此后已改为', removed: '此后已移除' },
});

/** The project's variables that each attempt ran with, and what a rerun would take in their place. */
export function Variables({
  instance: { variables, project, parentId },
}: {
  instance: InstanceDetail;
}): ReactNode {
  const t = useMessages();
  const shared = useInstanceMessages();
  const titleOf = (attempt: number | null): string =>
    attempt === null ? t.ofWhen : [parentId && t.ofRun, shared.attempt(attempt)].filter(Boolean).join(' · ');
  return (
    <div className={styles.values}>
      {groupBy(variables, ({ attempt }) => attempt).map((group) => (
        <section key={group[0].attempt} aria-label={titleOf(group[0].attempt)}>
          <strong>{titleOf(group[0].attempt)}</strong>
          <dl>
            {group.map(({ name, value, current }, at) => (
              <div key={at}>
                <dt>
                  <Link to={`${paths.settings(project, 'variables')}?variable=${name}`}>{name}</Link>
                </dt>
                <dd>
                  <VariableValue value={value} />
                  {current !== value && (
                    <>
                      <ToneTag tone="retrying">{current === null ? t.removed : t.changed}</ToneTag>
                      {current !== null && <VariableValue value={current} />}
                    </>
                  )}
                </dd>
              </div>
            ))}
          </dl>
        </section>
      ))}
    </div>
  );
}
