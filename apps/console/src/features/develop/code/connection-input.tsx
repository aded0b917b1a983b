import { AutoComplete, type AutoCompleteProps } from 'antd';
import type { ReactNode } from 'react';
import { useApiQuery } from '../../../api/hooks';
import { useProject, useRoleRefusal } from '../../../app/session';

/** Offers the project's SQL connections. One that is still to be set up may be typed. */
export function ConnectionInput(props: AutoCompleteProps<string>): ReactNode {
  const connections = useApiQuery(
    'GET /projects/:project/connections',
    { params: { project: useProject().name } },
    { enabled: useRoleRefusal('developer') === null },
  );
  const options = connections.data?.flatMap(({ name, settings }) =>
    settings.type === 'smtp' ? [] : { value: name },
  );
  return <AutoComplete {...props} options={options} />;
}
