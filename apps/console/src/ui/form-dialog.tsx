import { useMutation } from '@tanstack/react-query';
import { Form, type FormInstance, Modal } from 'antd';
import { type ReactNode, useRef } from 'react';
import { refreshLiveQueries } from '../api/hooks';
import { useTerms } from '../i18n/terms';
import { FailureAlert } from './failure-alert';
import { clearFields, showAtFields } from './refused-fields';

export const REQUIRED = [{ required: true }];

interface FormDialogProps<Values> {
  title: string;
  okText?: string;
  okDisabled?: boolean;
  cancelText?: string;
  danger?: boolean;
  /** For fields that depend on other fields. */
  form?: FormInstance<Values>;
  initialValues?: Partial<Values>;
  /** If it is refused, the dialog stays open and says why. */
  submit: (values: Values) => Promise<unknown>;
  onClose: () => void;
  children: ReactNode;
}

function focusFirstField(fields: HTMLElement | null): void {
  if (fields?.contains(document.activeElement)) return;
  // Not a picker, which would open and cover the dialog.
  fields?.querySelector<HTMLElement>('.ant-input:enabled, input.ant-input-number-input')?.focus();
}

/** A few fields and one request. It is open for as long as it is rendered. */
export function FormDialog<Values>(props: FormDialogProps<Values>): ReactNode {
  const { title, okText, okDisabled, cancelText, danger, initialValues, submit, onClose, children } = props;
  const terms = useTerms();
  const [form] = Form.useForm(props.form);
  const fields = useRef<HTMLDivElement>(null);
  const finish = (): void => {
    void refreshLiveQueries();
    onClose();
  };
  const request = useMutation({
    mutationFn: (values: Values) => submit(values).then(finish, (error) => showAtFields(form, error)),
  });
  return (
    <Modal
      open
      title={title}
      okText={okText ?? terms.save}
      cancelText={cancelText ?? terms.cancel}
      okButtonProps={{ htmlType: 'submit', danger, disabled: okDisabled }}
      confirmLoading={request.isPending}
      mask={{ closable: false }}
      onCancel={onClose}
      afterOpenChange={() => focusFirstField(fields.current)}
      modalRender={(dialog) => (
        <Form
          {...{ form, initialValues }}
          name="dialog"
          layout="vertical"
          requiredMark={false}
          autoComplete="off"
          onValuesChange={(changed: object) => {
            clearFields(form, changed);
            if (request.isError) request.reset();
          }}
          onFinish={(values) => request.mutate(values)}
        >
          {dialog}
        </Form>
      )}
    >
      <div ref={fields} style={{ paddingTop: 8 }}>
        {children}
      </div>
      <FailureAlert error={request.error} />
    </Modal>
  );
}
