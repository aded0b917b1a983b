import { useMutation } from '@tanstack/react-query';
import { Alert, App, Button, Flex, Form } from 'antd';
import { type ReactNode, useEffect } from 'react';
import { useDescribeError } from '../../api/errors';
import { FailureAlert } from '../../ui/failure-alert';
import { showAtFields } from '../../ui/refused-fields';
import { useMessages } from './messages';

interface Verdict {
  ok: boolean;
  message: string;
}

/** Tries what is stored, from its row. */
export function TestButton({ test }: { test: () => Promise<Verdict> }): ReactNode {
  const { message } = App.useApp();
  const describe = useDescribeError();
  const trial = useMutation({
    mutationFn: test,
    onSuccess: (verdict) => void message[verdict.ok ? 'success' : 'error'](verdict.message),
    onError: (error) => void message.error(describe(error)),
  });
  return (
    <Button size="small" type="link" loading={trial.isPending} onClick={() => trial.mutate()}>
      {useMessages().test}
    </Button>
  );
}

/** Tries what is typed in the form around it, without saving. */
export function FormTest<Values>(props: {
  label: string;
  test: (values: Values) => Promise<Verdict>;
}): ReactNode {
  const form = Form.useFormInstance<Values>();
  const { data, error, isPending, mutate, reset } = useMutation({
    mutationFn: (values: Values) => props.test(values).catch((refusal) => showAtFields(form, refusal)),
  });
  // A test's result is shown only while the form still holds the values that were tested.
  const typed = Form.useWatch((values: Values) => JSON.stringify(values), form);
  useEffect(reset, [reset, typed]);
  return (
    <Flex vertical align="start" gap={8} style={{ marginBottom: 8 }}>
      <Button loading={isPending} onClick={() => void form.validateFields().then(mutate, reset)}>
        {props.label}
      </Button>
      {data ? <Alert showIcon type={data.ok ? 'success' : 'error'} title={data.message} /> : null}
      <FailureAlert error={error} />
    </Flex>
  );
}
