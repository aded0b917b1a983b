import type { PublishPreview, TaskChange } from '@daywheel/core/api/publish-preview';
import { about, msg } from '@daywheel/core/messages/message';
import { Alert, Flex } from 'antd';
import type { ReactNode } from 'react';
import { useSay } from '../../i18n/say';
import { useTerms } from '../../i18n/terms';
import { CodeEditor } from '../../editor/code-editor';
import { type Columns, DataTable } from '../../ui/data-table';
import { Nothing } from '../../ui/time';
import { useMessages } from './messages';

const WARNINGS_SHOWN = 20;

interface PublishEffectsProps {
  preview: PublishPreview & { notes?: { message: string }[] };
  /** Each row opens to the diff of its definition. */
  withDiffs?: boolean;
}

/** What a publish of many tasks does to each, and to its instances. */
export function PublishEffects({
  preview: { changes, notes = [] },
  withDiffs,
}: PublishEffectsProps): ReactNode {
  const t = useMessages();
  const terms = useTerms();
  const say = useSay();
  const columns: Columns<TaskChange> = [
    { title: terms.field.task, minWidth: 140, ellipsis: true, dataIndex: 'task' },
    { title: t.size, width: 110, render: (_, { change }) => say(msg(`change_${change}`)) },
    {
      title: terms.field.version,
      width: 76,
      render: (_, { change, version }) => (change === 'offline' ? <Nothing /> : `v${version}`),
    },
    { title: t.effect, width: 104, render: (_, { effective }) => t.effective[effective] },
    {
      title: t.instances,
      width: 236,
      optional: true,
      render: (_, { added, updated, removed }) => t.instancesOf(added.count, updated.count, removed.count),
    },
  ];
  const warnings = [
    ...notes.map(({ message }) => message),
    ...changes.flatMap(({ task, missingUpstreams, missedSlots: { count } }) => [
      ...missingUpstreams.map(({ instances, ...tasks }) =>
        msg('would_wait_on_missing', { count: instances, ...tasks }),
      ),
      ...(count > 0 ? [about(task, msg('missed_slots_run', { count }))] : []),
    ]),
  ].map(say);
  const more = warnings.length - WARNINGS_SHOWN;
  const details = ({ before, after, notes: own }: TaskChange): ReactNode => (
    <Flex vertical gap={8}>
      {withDiffs && after !== null && (
        <CodeEditor
          label={t.definitions}
          language="yaml"
          maxHeight="30vh"
          original={before ?? undefined}
          value={after}
        />
      )}
      {own.map((note) => (
        <div key={note} className="muted">
          {note}
        </div>
      ))}
    </Flex>
  );
  const hasDetails = ({ after, notes: own }: TaskChange): boolean =>
    (withDiffs && after !== null) || own.length > 0;
  return (
    <Flex vertical gap={12}>
      {warnings.slice(0, WARNINGS_SHOWN).map((warning) => (
        <Alert key={warning} type="warning" showIcon title={warning} />
      ))}
      {more > 0 && <span className="muted">{say(msg('digest_more', { count: more }))}</span>}
      {changes.length > 0 && (
        <DataTable
          rowKey="task"
          tableLayout="fixed"
          columns={columns}
          dataSource={changes}
          pagination={{ pageSize: 10, hideOnSinglePage: true, showSizeChanger: false }}
          expandable={{
            columnWidth: 40,
            columnTitle: <span className="visually-hidden">{t.definitions}</span>,
            rowExpandable: hasDetails,
            expandedRowRender: details,
          }}
        />
      )}
    </Flex>
  );
}
