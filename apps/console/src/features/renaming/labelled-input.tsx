import { Flex, Input } from 'antd';
import { type ReactNode, useId } from 'react';

interface LabelledInputProps {
  label: string;
  value: string;
  onChange: (value: string) => void;
}

/** The one field of a dialog that previews, and so is no form. */
export function LabelledInput({ label, value, onChange }: LabelledInputProps): ReactNode {
  const id = useId();
  return (
    <Flex vertical gap={4}>
      <label htmlFor={id}>{label}</label>
      <Input
        id={id}
        autoFocus
        autoComplete="off"
        value={value}
        onChange={({ target }) => onChange(target.value)}
      />
    </Flex>
  );
}
