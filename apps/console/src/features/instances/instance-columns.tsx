import type { ListedInstance } from '@daywheel/core/api/instances';
import { hasEnded } from '@daywheel/core/lifecycle/states';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { paths } from '../../paths';
import { useTerms } from '../../i18n/terms';
import type { Columns } from '../../ui/data-table';
import { Duration, Nothing, Time } from '../../ui/time';
import { ExpectedEnd, useOutlooks } from '../forecast/outlook';
import { InstanceTags } from '../instance/instance-tags';
import { InstanceMenu } from '../operations/instance-actions';
import { FoldedName, FoldedStates } from './folded-cells';

/** For what a row that stands for several instances leaves blank. */
const ofOne =
  (render: (row: ListedInstance) => ReactNode) =>
  (_: unknown, row: ListedInstance): ReactNode =>
    row.fold ? null : render(row);

export function useInstanceColumns(
  order: 'oldest' | 'newest',
  shown: ListedInstance[] = [],
): Columns<ListedInstance> {
  const { field, kind } = useTerms();
  const outlookOf = useOutlooks(
    shown.filter(({ state, fold }) => !fold && !hasEnded(state)).map(({ id }) => id),
  );
  return [
    {
      title: field.task,
      minWidth: 200,
      render: (_, row) =>
        row.fold ? (
          <FoldedName row={row} fold={row.fold} />
        ) : (
          <Link to={paths.instance(row.project, row.id)}>{row.task}</Link>
        ),
    },
    {
      title: field.state,
      width: 130,
      render: (_, row) =>
        row.fold ? <FoldedStates row={row} fold={row.fold} /> : <InstanceTags instance={row} />,
    },
    {
      title: field.planTime,
      width: 150,
      sorter: true,
      sortOrder: order === 'oldest' ? 'ascend' : 'descend',
      sortDirections: ['ascend', 'descend', 'ascend'],
      showSorterTooltip: false,
      render: (_, row) => <Time value={row.planTime} zone={row.timezone} />,
    },
    {
      title: field.started,
      optional: true,
      width: 90,
      render: ofOne((row) => <Time value={row.startedAt} zone={row.timezone} short seconds />),
    },
    {
      title: field.duration,
      width: 90,
      align: 'right',
      render: ofOne((row) => <Duration from={row.startedAt} to={row.endedAt} />),
    },
    { title: field.kind, optional: true, width: 90, render: (_, row) => kind[row.kind] },
    {
      title: field.expectedEnd,
      optional: true,
      width: 128,
      render: ofOne((row) => <ExpectedEnd outlook={outlookOf(row.id)} />),
    },
    {
      title: field.attempts,
      optional: true,
      width: 90,
      align: 'right',
      render: ofOne((row) => row.attempts || <Nothing />),
    },
    {
      title: field.owner,
      width: 100,
      optional: true,
      render: ofOne((row) => row.owner ?? <Nothing />),
    },
    {
      title: <span className="visually-hidden">{field.actions}</span>,
      width: 48,
      render: ofOne((row) => <InstanceMenu instance={row} />),
    },
  ];
}
