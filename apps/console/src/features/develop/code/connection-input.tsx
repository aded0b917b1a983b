import type { ConnectionType } from '@daywheel/core/api/credentials';
import { AutoComplete, type AutoCompleteProps, Form } from 'antd';
import type { ReactNode } from 'react';
import { useApiQuery } from '../../../api/hooks';
import { useProject, useRoleRefusal } from '../../../session';
import { REQUIRED } from '../../../ui/form-dialog';
import { Field } from '../fields';
import { useMessages } from '../messages';
import type { Path } from '../setting-path';

interface ConnectionProps {
  path: Path;
  types: readonly ConnectionType[];
}

/** Offers the project's connections of these types. One that is still to be set up may be typed. */
function ConnectionInput({
  types,
  ...props
}: AutoCompleteProps<string> & Pick<ConnectionProps, 'types'>): ReactNode {
  const connections = useApiQuery(
    'GET /projects/:project/connections',
    { params: { project: useProject().name } },
    { enabled: useRoleRefusal('developer') === null },
  );
  const options = connections.data?.flatMap(({ name, settings }) =>
    types.includes(settings.type) ? { value: name } : [],
  );
  return <AutoComplete {...props} options={options} />;
}

export function ConnectionField({ path, ...props }: ConnectionProps & { placeholder?: string }): ReactNode {
  const t = useMessages();
  return (
    <Field<string> path={path} label={t.connection}>
      {({ set, ...input }) => <ConnectionInput {...input} {...props} onChange={set} />}
    </Field>
  );
}

/** For the form that creates a task. */
export function ConnectionQuestion({ path, types }: ConnectionProps): ReactNode {
  const t = useMessages();
  return (
    <Form.Item name={path} label={t.connection} rules={REQUIRED}>
      <ConnectionInput types={types} />
    </Form.Item>
  );
}
