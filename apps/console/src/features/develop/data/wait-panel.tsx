import { SQL_CONNECTIONS } from '@daywheel/core/definition/types/sql';
import {
  DEFAULT_PROBE_INTERVAL,
  type ProbeKind,
  probeKindOf,
  type WaitFor,
} from '@daywheel/core/definition/wait-for';
import { formatDuration } from '@daywheel/core/time/duration';
import { Input, Select } from 'antd';
import { type ReactNode, useState } from 'react';
import { optionsOf } from '../../../ui/options';
import { Panel } from '../../../ui/panel';
import { CodeField } from '../code/code-field';
import { CodeInFile } from '../code/code-in-file';
import { ConnectionField } from '../code/connection-input';
import styles from '../develop.module.css';
import { useDraft } from '../draft';
import { Field, TextField } from '../fields';
import { RequestFields } from '../types/http';
import { useMessages } from './messages';

const CODE_HEIGHT = 72;

export function WaitPanel(): ReactNode {
  const t = useMessages();
  const { definition, set } = useDraft();
  const { wait_for: wait } = definition;
  const kind = wait ? probeKindOf(wait) : 'none';
  // Going back to a kind brings back what was typed for it.
  const [typed, setTyped] = useState<WaitFor>({
    file: '',
    sql: { connection: definition.sql?.connection ?? '', query: '' },
    http: { url: '' },
    shell: '',
  });
  if (definition.external && !wait) return null;
  const choose = (next: ProbeKind | 'none'): void => {
    const { every } = wait ?? typed;
    setTyped({ ...typed, ...wait });
    set(['wait_for'], next === 'none' ? undefined : { [next]: typed[next], ...(every && { every }) });
  };
  const chooser = (
    <Select
      aria-label={t.waitsFor}
      size="small"
      style={{ width: 120 }}
      value={kind}
      options={optionsOf(t.kinds)}
      onChange={choose}
    />
  );
  return (
    <Panel title={t.wait} extra={chooser}>
      <p className="muted" style={{ margin: wait ? '0 0 12px' : 0 }}>
        {t.hints[kind]}
      </p>
      {wait && <Probe kind={probeKindOf(wait)} wait={wait} />}
    </Panel>
  );
}

function Probe({ kind, wait }: { kind: ProbeKind; wait: WaitFor }): ReactNode {
  const t = useMessages();
  const { set } = useDraft();
  const { connection, file } = wait.sql ?? {};
  return (
    <>
      {kind === 'http' && <RequestFields at={['wait_for', 'http']} />}
      <div
        className={styles.row}
        style={{ gridTemplateColumns: kind === 'file' || kind === 'sql' ? '1fr 130px' : '130px' }}
      >
        {kind === 'file' && (
          <Field<string> path={['wait_for', 'file']} label={t.path}>
            {({ id, value }) => (
              <Input
                {...{ id, value }}
                placeholder="/drop/orders_${bizdate}.done"
                onChange={({ target }) => set(['wait_for', 'file'], target.value)}
              />
            )}
          </Field>
        )}
        {kind === 'sql' && (
          <ConnectionField path={['wait_for', 'sql', 'connection']} types={SQL_CONNECTIONS} />
        )}
        <TextField
          path={['wait_for', 'every']}
          label={t.every}
          placeholder={formatDuration(DEFAULT_PROBE_INTERVAL)}
        />
      </div>
      {kind === 'shell' && (
        <CodeField path={['wait_for', 'shell']} language="shell" label={t.command} minHeight={CODE_HEIGHT} />
      )}
      {kind === 'sql' &&
        (file === undefined ? (
          <CodeField
            path={['wait_for', 'sql', 'query']}
            language="sql"
            label={t.query}
            minHeight={CODE_HEIGHT}
          />
        ) : (
          <CodeInFile file={file} onWriteHere={() => set(['wait_for', 'sql'], { connection, query: '' })} />
        ))}
    </>
  );
}
