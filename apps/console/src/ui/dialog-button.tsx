import { type ComponentProps, type ReactNode, useState } from 'react';
import { ActionButton } from './action-button';
import { FormDialog } from './form-dialog';

type ButtonProps = Omit<ComponentProps<typeof ActionButton>, 'onClick'>;

/** A button, and the dialog that it opens. */
export function DialogButton({
  dialog,
  ...button
}: ButtonProps & { dialog: (close: () => void) => ReactNode }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <ActionButton {...button} onClick={() => setOpen(true)} />
      {open && dialog(() => setOpen(false))}
    </>
  );
}

interface ConfirmButtonProps extends ButtonProps {
  children: string;
  question: string;
  consequence: string;
  act: () => Promise<unknown>;
}

/** For a row's action that cannot be undone. */
export function ConfirmButton({ question, consequence, act, ...button }: ConfirmButtonProps): ReactNode {
  return (
    <DialogButton
      size="small"
      type="link"
      danger
      {...button}
      dialog={(close) => (
        <FormDialog danger title={question} okText={button.children} submit={act} onClose={close}>
          <p>{consequence}</p>
        </FormDialog>
      )}
    />
  );
}
