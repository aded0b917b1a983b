import { DownloadOutlined, TableOutlined, UnorderedListOutlined } from '@ant-design/icons';
import { Button, Segmented } from 'antd';
import type { ReactNode } from 'react';
import { api } from '../../api/client';
import { useProject } from '../../session';
import { PageHeader } from '../../ui/page-header';
import { useUrlFilters } from '../../ui/url-filters';
import { FilterBar } from './filter-bar';
import { InstanceGrid, useGridDates } from './instance-grid';
import { useInstanceFilter } from './instance-filter';
import { InstanceList } from './instance-list';
import { useMessages } from './messages';

export function InstancesPage(): ReactNode {
  const t = useMessages();
  const params = { project: useProject().name };
  const url = useUrlFilters();
  const view = url.oneOf('view', ['grid']) ?? 'list';
  const listFilter = useInstanceFilter();
  const gridDates = useGridDates();
  const { search, task, owner, tag, family } = listFilter;
  const filter = view === 'list' ? listFilter : { search: search ?? task, owner, tag, family, ...gridDates };

  return (
    <>
      <PageHeader
        title={t.title}
        actions={
          <>
            <Segmented
              aria-label={t.view}
              value={view}
              options={[
                { value: 'list', label: t.list, icon: <UnorderedListOutlined aria-hidden /> },
                { value: 'grid', label: t.grid, icon: <TableOutlined aria-hidden /> },
              ]}
              onChange={(chosen) => url.set({ view: chosen === 'grid' ? chosen : null })}
            />
            <Button
              icon={<DownloadOutlined aria-hidden />}
              href={api.url('GET /projects/:project/instances/export', { params, query: filter })}
              download
            >
              {t.exportCsv}
            </Button>
          </>
        }
      />
      <FilterBar filter={filter} view={view} />
      {view === 'list' ? <InstanceList filter={filter} /> : <InstanceGrid filter={filter} {...gridDates} />}
    </>
  );
}
