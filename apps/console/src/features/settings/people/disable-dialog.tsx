import type { Token, User } from '@daywheel/core/api/accounts';
import { closedToSuccessor } from '@daywheel/core/api/departure';
import type { Departure } from '@daywheel/core/api/people';
import { qualifiedName } from '@daywheel/core/environment';
import { Alert, Checkbox, Flex, Select } from 'antd';
import { type ReactNode, useState } from 'react';
import { useApiQuery } from '../../../api/hooks';
import { useApiPreview } from '../../../api/previewed';
import { PreviewDialog } from '../../../ui/preview-dialog';
import { Time } from '../../../ui/time';
import { useMessages } from '../messages';
import { usePeopleMessages } from './messages';
import styles from './people.module.css';

const TASKS_NAMED = 200;

export function DisableDialog({ user, onClose }: { user: User; onClose: () => void }): ReactNode {
  const t = useMessages();
  const people = usePeopleMessages();
  const [successor, setSuccessor] = useState<string>();
  const [revokeIssued, setRevokeIssued] = useState(false);
  const others = useApiQuery('GET /users', {}).data?.filter(
    ({ name, disabled }) => !disabled && name !== user.name,
  );
  const { confirm, ...stages } = useApiPreview('POST /users/:user/disable', {
    params: { user: user.name },
    body: { successor, revokeIssued },
  });
  const show = (departure: Departure): ReactNode => {
    const { owned, authored, tokens, issued } = departure;
    const closed = closedToSuccessor(departure);
    if ([...owned, ...authored, ...tokens, ...issued].length === 0) return people.holdsNothing;
    return (
      <>
        <Tasks departure={departure} />
        {owned.length + authored.length > 0 && (
          <Flex component="label" align="center" gap={12}>
            {people.handOverTo}
            <Select
              allowClear
              showSearch
              style={{ flex: 1 }}
              placeholder={user.successor ?? people.nobody}
              options={others?.map(({ name }) => ({ value: name }))}
              value={successor}
              onChange={setSuccessor}
            />
          </Flex>
        )}
        {successor && closed.length > 0 && !stages.preview.isPlaceholderData && (
          <Alert type="warning" showIcon title={people.lacksRoles(successor, closed)} />
        )}
        <Tokens title={people.ownTokens} tokens={tokens} />
        <Tokens title={people.issued} tokens={issued} />
        {issued.length > 0 && (
          <Checkbox checked={revokeIssued} onChange={({ target }) => setRevokeIssued(target.checked)}>
            {people.revokeIssued}
          </Checkbox>
        )}
      </>
    );
  };
  return (
    <PreviewDialog
      {...stages}
      danger
      title={user.disabled ? user.name : people.disableUser(user.name)}
      okText={user.disabled ? people.handOver : people.disable}
      intro={<span className="muted">{t.disabledHint}</span>}
      onOk={() => confirm(onClose)}
      onClose={onClose}
    >
      {show}
    </PreviewDialog>
  );
}

function Part({
  title,
  hint,
  rows,
}: {
  title: string;
  hint?: string;
  rows: [string, ReactNode][];
}): ReactNode {
  if (rows.length === 0) return null;
  return (
    <section className={styles.part} aria-label={title}>
      <h3>{title}</h3>
      <dl className={styles.facts} tabIndex={0}>
        {rows.map(([name, value], index) => (
          <div key={index}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      {hint && <p className="muted">{hint}</p>}
    </section>
  );
}

function Tasks({ departure: { owned, authored } }: { departure: Departure }): ReactNode {
  const people = usePeopleMessages();
  const named = (tasks: string[]): string =>
    tasks.length > TASKS_NAMED
      ? `${tasks.slice(0, TASKS_NAMED).join(', ')} ${people.andMore(tasks.length - TASKS_NAMED)}`
      : tasks.join(', ');
  return (
    <>
      <Part
        title={people.owned(owned.reduce((sum, { tasks }) => sum + tasks.length, 0))}
        hint={people.ownedHint}
        rows={owned.map(({ project: name, environment, tasks }) => [
          qualifiedName({ name, environment }),
          named(tasks),
        ])}
      />
      <Part
        title={people.authored}
        hint={people.authoredHint}
        rows={authored.map(({ project: name, environment, task, reads }) => [
          qualifiedName({ name, environment }),
          `${task} ← ${reads}`,
        ])}
      />
    </>
  );
}

function Tokens({ title, tokens }: { title: string; tokens: (Token & { user?: string })[] }): ReactNode {
  const t = useMessages();
  const people = usePeopleMessages();
  const lastUse = (at: string | null): ReactNode =>
    at ? (
      <>
        {t.lastUsed} <Time short value={at} />
      </>
    ) : (
      people.neverUsed
    );
  const rows = tokens.map(({ name, user, lastUsedAt }): [string, ReactNode] => [
    user ? `${user} · ${name}` : name,
    lastUse(lastUsedAt),
  ]);
  return <Part title={title} rows={rows} />;
}
