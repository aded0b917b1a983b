import { Input } from 'antd';
import type { ReactNode } from 'react';
import { useApiQuery } from '../../../api/hooks';
import { useProject } from '../../../session';
import { useTerms } from '../../../i18n/terms';
import { useDraft } from '../draft';
import { Field, ListField, TextField } from '../fields';
import { useMessages } from './messages';

export function BasicSettings(): ReactNode {
  const t = useMessages();
  const terms = useTerms();
  const params = { project: useProject().name };
  const labels = useApiQuery('GET /projects/:project/task-labels', { params }, { live: false }).data;
  const enabled = !useDraft().readOnly;
  const channels = useApiQuery('GET /projects/:project/channels', { params }, { enabled, live: false }).data;
  return (
    <>
      <Field<string> path={['description']} label={t.description}>
        {({ set, ...input }) => (
          <Input.TextArea {...input} autoSize={{ minRows: 2 }} onChange={(e) => set(e.target.value)} />
        )}
      </Field>
      <TextField path={['owner']} label={terms.field.owner} suggestions={labels?.owners ?? []} />
      <ListField path={['tags']} label={t.tags} suggestions={labels?.tags} />
      <ListField path={['inputs']} label={t.inputs} hint={t.inputsHint} />
      <ListField path={['outputs']} label={t.outputs} hint={t.outputsHint} />
      <ListField
        path={['notify']}
        label={t.notify}
        placeholder={t.projectChannels}
        suggestions={channels?.map(({ name }) => name)}
      />
    </>
  );
}
