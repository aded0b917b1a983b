import { HistoryOutlined, PlusOutlined } from '@ant-design/icons';
import type { BackfillView } from '@daywheel/core/api/backfills';
import { type ReactNode, useState } from 'react';
import { Link, useNavigate } from 'react-router';
import { useApiQuery } from '../../api/hooks';
import { paths } from '../../paths';
import { useProject } from '../../session';
import { useTerms } from '../../i18n/terms';
import { ActionButton } from '../../ui/action-button';
import type { Columns } from '../../ui/data-table';
import { EmptyState } from '../../ui/empty-state';
import { PageHeader } from '../../ui/page-header';
import { PagedTable } from '../../ui/paged-table';
import { Panel } from '../../ui/panel';
import { Time } from '../../ui/time';
import { BackfillEnd } from '../forecast/outlook';
import { BackfillStateTag, describeRanges, Progress } from './backfill-facts';
import { useMessages } from './messages';

export function BackfillsPage(): ReactNode {
  const t = useMessages();
  const terms = useTerms();
  const navigate = useNavigate();
  const project = useProject().name;
  const [cursors, setCursors] = useState<string[]>([]);
  const backfills = useApiQuery(
    'GET /projects/:project/backfills',
    { params: { project }, query: { after: cursors.at(-1), limit: 25 } },
    { keepPrevious: true },
  );
  const columns: Columns<BackfillView> = [
    {
      title: terms.field.name,
      minWidth: 200,
      ellipsis: true,
      render: (_, { id, name }) => <Link to={paths.backfill(project, id)}>{name}</Link>,
    },
    { title: terms.field.state, width: 124, render: (_, { state }) => <BackfillStateTag state={state} /> },
    { title: t.progress, width: 170, render: (_, backfill) => <Progress backfill={backfill} /> },
    {
      title: terms.field.task,
      width: 170,
      optional: true,
      ellipsis: true,
      render: (_, { task, taskCount }) => t.withDownstream(task, taskCount - 1),
    },
    {
      title: t.ranges,
      width: 200,
      optional: true,
      ellipsis: true,
      render: (_, backfill) => describeRanges(backfill),
    },
    { title: t.startedBy, width: 100, optional: true, ellipsis: true, dataIndex: 'owner' },
    {
      title: terms.field.started,
      width: 130,
      optional: true,
      render: (_, { createdAt }) => <Time short value={createdAt} />,
    },
    { title: terms.field.expectedEnd, width: 128, render: (_, { id }) => <BackfillEnd id={id} /> },
  ];
  const actions = (
    <ActionButton
      needs="operator"
      type="primary"
      icon={<PlusOutlined aria-hidden />}
      onClick={() => void navigate(paths.newBackfill(project))}
    >
      {t.newBackfill}
    </ActionButton>
  );
  return (
    <>
      <PageHeader title={t.title} actions={actions} />
      <Panel flush>
        <PagedTable
          query={backfills}
          columns={columns}
          cursors={cursors}
          onPage={setCursors}
          empty={<EmptyState icon={<HistoryOutlined />} title={t.none} hint={t.noneHint} />}
        />
      </Panel>
    </>
  );
}
