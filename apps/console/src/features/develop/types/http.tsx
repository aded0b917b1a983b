import { bodyFormatOf, contentTypeIn } from '@daywheel/core/definition/body-format';
import { isMap } from '@daywheel/core/definition/fields';
import type { TaskDefinition } from '@daywheel/core/definition/task';
import { parseJson, writeJson } from '@daywheel/core/json';
import { Form, Input } from 'antd';
import { type ReactNode, useState } from 'react';
import { CodeEditor } from '../../../editor/code-editor';
import { REQUIRED } from '../../../ui/form-dialog';
import styles from '../develop.module.css';
import { useDraft } from '../draft';
import { ChoiceField, Field, ListField } from '../fields';
import { useMessages } from '../messages';
import { PairsField } from '../pairs-field';
import { type Path, valueAt } from '../setting-path';
import type { Editor } from './editor';

const METHODS = Object.fromEntries(['GET', 'POST', 'PUT', 'PATCH', 'DELETE', 'HEAD'].map((m) => [m, m]));

export const http: Editor = { Settings: () => <RequestFields at={['http']} />, Questions };

function Questions(): ReactNode {
  return (
    <Form.Item name={['http', 'url']} label="URL" rules={REQUIRED}>
      <Input placeholder="https://" />
    </Form.Item>
  );
}

/** Edits the request that is `at` this place in the definition. */
export function RequestFields({ at }: { at: Path }): ReactNode {
  const t = useMessages();
  const { definition, set } = useDraft();
  const request = valueAt(definition, at) as Request;
  return (
    <>
      <div className={styles.row} style={{ gridTemplateColumns: '130px 1fr' }}>
        <ChoiceField
          path={[...at, 'method']}
          label={t.method}
          choices={METHODS}
          placeholder={request?.body === undefined ? 'GET' : 'POST'}
        />
        <Field<string> path={[...at, 'url']} label="URL">
          {({ id, value }) => (
            <Input id={id} value={value} onChange={({ target }) => set([...at, 'url'], target.value)} />
          )}
        </Field>
      </div>
      <PairsField path={[...at, 'headers']} label={t.headers} hint={t.secretHint} addLabel={t.addHeader} />
      <Body at={at} request={request} />
      <ListField path={[...at, 'expect_status']} label={t.expectStatus} placeholder={t.anySuccess} />
    </>
  );
}

type Request = TaskDefinition['http'];
type RequestBody = NonNullable<Request>['body'];

/** A body that is JSON is kept as JSON, so that a parameter in it is quoted properly. */
function bodyOf(text: string): RequestBody {
  try {
    const json = parseJson(text);
    return isMap(json) || Array.isArray(json) ? json : text;
  } catch {
    return text;
  }
}

function Body({ at, request }: { at: Path; request: Request }): ReactNode {
  const t = useMessages();
  const { readOnly } = useDraft();
  const body = request?.body ?? '';
  const [text, setText] = useState(typeof body === 'string' ? body : writeJson(body, { indent: 2 }));
  // A body that was saved as text stays text, even if it looks like JSON.
  const [staysText] = useState(typeof body === 'string' && body !== '');
  const isForm = bodyFormatOf(contentTypeIn(request?.headers)) !== 'json';
  const sentAs = typeof body === 'string' ? t.sentAsText : isForm ? t.sentAsForm : t.sentAsJson;
  return (
    <Field<RequestBody> path={[...at, 'body']} label={t.body} hint={body === '' ? undefined : sentAs}>
      {({ set }) => {
        const change = (typed: string): void => {
          setText(typed);
          set(staysText ? typed : bodyOf(typed));
        };
        return (
          <CodeEditor
            label={t.body}
            language="text"
            minHeight={140}
            value={text}
            onChange={readOnly ? undefined : change}
          />
        );
      }}
    </Field>
  );
}
