import type { InstanceDetail } from '@daywheel/core/api/instances';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { defineMessages } from '../../i18n/messages';
import { paths } from '../../paths';
import { ToneTag } from '../../ui/state-tag';
import styles from './values.module.css';

const useMessages = defineMessages({
  en: {
    given: 'Values that it gave',
    notPassedOn: 'It has not succeeded, so no other instance reads these.',
    read: 'Values that it read',
    absent: 'Not there',
    from: 'from',
    changed: 'Changed since',
  },
  zh: {
    given: '给出的传递值',
    notPassedOn: '它尚未成功，其他实例不会读取这些值。',
    read: '读取的传递值',
    absent: '不存在',
    from: '来自',
    changed: '此后已变化',
  },
});

export const hasValues = ({ valuesGiven, valuesRead }: InstanceDetail): boolean =>
  valuesGiven.length + valuesRead.length > 0;

export function Values({ instance }: { instance: InstanceDetail }): ReactNode {
  const t = useMessages();
  const { valuesGiven, valuesRead, project, state } = instance;
  return (
    <div className={styles.values}>
      {valuesGiven.length > 0 && (
        <section aria-label={t.given}>
          <strong>{t.given}</strong>
          {state !== 'succeeded' && <span className="muted">{t.notPassedOn}</span>}
          <dl>
            {valuesGiven.map(({ name, text }) => (
              <div key={name}>
                <dt>{name}</dt>
                <dd>
                  <code>{text ?? 'null'}</code>
                </dd>
              </div>
            ))}
          </dl>
        </section>
      )}
      {valuesRead.length > 0 && (
        <section aria-label={t.read}>
          <strong>{t.read}</strong>
          <dl>
            {valuesRead.map(({ name, text, instanceId, hasChanged }) => (
              <div key={name}>
                <dt>{name}</dt>
                <dd>
                  {text === null ? <span className="muted">{t.absent}</span> : <code>{text}</code>}
                  {instanceId !== null && (
                    <Link to={paths.instance(project, instanceId)}>
                      {t.from} #{instanceId}
                    </Link>
                  )}
                  {hasChanged && <ToneTag tone="retrying">{t.changed}</ToneTag>}
                </dd>
              </div>
            ))}
          </dl>
        </section>
      )}
    </div>
  );
}
