import type { TaskFilter } from '@daywheel/core/api/tasks';
import { TASK_STATES, type TaskState } from '@daywheel/core/lifecycle/states';
import { FREQUENCIES } from '@daywheel/core/schedule/pattern';
import { Select } from 'antd';
import type { ReactNode } from 'react';
import { useApiQuery } from '../../api/hooks';
import { useProject } from '../../session';
import { useTerms } from '../../i18n/terms';
import { useTaskStateName } from '../../ui/state-tag';
import { FamilyFilter } from '../../ui/family-name';
import { SearchInput } from '../../ui/search-input';
import { useUrlFilters } from '../../ui/url-filters';
import { useMessages } from './messages';
import styles from './tasks.module.css';

const FREQUENCY_CHOICES = [...FREQUENCIES, 'on_demand'] as const;

/** `usualStates` are those listed when the address names none. */
export function useTaskFilter(usualStates: readonly TaskState[]): { filter: TaskFilter; narrowed: boolean } {
  const url = useUrlFilters();
  const state = url.oneOf('state', TASK_STATES);
  const others = {
    search: url.text('search'),
    owner: url.text('owner'),
    tag: url.text('tag'),
    family: url.text('family'),
    frequency: url.oneOf('frequency', FREQUENCY_CHOICES),
  };
  return {
    filter: { ...others, state: state ? [state] : [...usualStates] },
    narrowed: [state, ...Object.values(others)].some(Boolean),
  };
}

export function TaskFilters(): ReactNode {
  const t = useMessages();
  const terms = useTerms();
  const url = useUrlFilters();
  const params = { project: useProject().name };
  const labels = useApiQuery('GET /projects/:project/task-labels', { params }, { live: false }).data;
  const choice = (name: string, label: string, options?: { value: string; label?: string }[]): ReactNode => (
    <Select
      aria-label={label}
      placeholder={label}
      style={{ width: 140 }}
      allowClear
      showSearch={name === 'owner' || name === 'tag'}
      popupMatchSelectWidth={false}
      options={options}
      value={url.text(name)}
      onChange={(value) => url.set({ [name]: value, page: null })}
    />
  );
  const stateName = useTaskStateName();
  const states = TASK_STATES.map((value) => ({ value, label: stateName(value) }));
  const frequencies = FREQUENCY_CHOICES.map((value) => ({ value, label: terms.frequency[value] }));
  const [owners, tags] = [labels?.owners, labels?.tags].map((all) => all?.map((value) => ({ value })));
  return (
    <div className={styles.filters}>
      <SearchInput
        label={t.filterByName}
        width={240}
        value={url.text('search')}
        onChange={(search) => url.set({ search, page: null })}
      />
      {choice('state', terms.field.state, states)}
      {choice('frequency', t.frequency, frequencies)}
      {choice('owner', terms.field.owner, owners)}
      {choice('tag', terms.field.tag, tags)}
      <FamilyFilter />
    </div>
  );
}
