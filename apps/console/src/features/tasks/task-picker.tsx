import { SearchOutlined } from '@ant-design/icons';
import type { TaskMatch } from '@daywheel/core/api/tasks';
import { Flex, Select } from 'antd';
import { type ReactNode, useState } from 'react';
import { useApiQuery } from '../../api/hooks';
import { useProject } from '../../session';
import { useTerms } from '../../i18n/terms';
import { useMessages } from './messages';

interface TaskPickerProps {
  id: string;
  placeholder: string;
  /** What the box shows. Without it, the box empties after each pick. */
  value?: string;
  /** Why a task cannot be picked, or null if it can. */
  refusalOf: (task: TaskMatch) => string | null;
  onPick: (task: TaskMatch) => void;
}

/** Finds a task by its name or an output, in any project. */
export function TaskPicker({ value, refusalOf, onPick, ...select }: TaskPickerProps): ReactNode {
  const t = useMessages();
  const terms = useTerms();
  const own = useProject().name;
  const [search, setSearch] = useState('');
  const matches = useApiQuery('GET /task-search', { query: { search, limit: 20 } }, { keepPrevious: true });
  const options = matches.data?.map((task) => {
    const refusal = refusalOf(task);
    const facts = [
      task.project !== own && task.project,
      task.output && t.outputOf(task.name),
      terms.frequency[task.frequency ?? 'on_demand'],
    ];
    return {
      task,
      value: `${task.id} ${task.output}`,
      disabled: refusal !== null,
      title: task.output ?? task.name,
      label: (
        <Flex justify="space-between" gap={12}>
          <span className="ellipsis">{task.output ?? task.name}</span>
          <span className="muted">{refusal ?? facts.filter(Boolean).join(' · ')}</span>
        </Flex>
      ),
    };
  });
  return (
    <Select
      {...select}
      prefix={<SearchOutlined aria-hidden className="muted" />}
      showSearch={{ filterOption: false, onSearch: setSearch }}
      value={value ?? null}
      options={options}
      notFoundContent={matches.isPending ? terms.loading : t.noMatch}
      onSelect={(_, { task }) => {
        setSearch('');
        onPick(task);
      }}
    />
  );
}
