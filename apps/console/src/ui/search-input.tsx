import { SearchOutlined } from '@ant-design/icons';
import { Input } from 'antd';
import { useRef, useState, type ReactNode } from 'react';
import { TYPING_PAUSE } from './settled';

interface SearchInputProps {
  label: string;
  value: string | undefined;
  /** Called when the typing pauses. */
  onChange: (value: string) => void;
  width?: number;
}

export function SearchInput({ label, value = '', onChange, width = 200 }: SearchInputProps): ReactNode {
  // While the box has the focus, what is typed runs ahead of `value`.
  const [typed, setTyped] = useState<string | null>(null);
  const timer = useRef<number>(undefined);
  return (
    <Input
      aria-label={label}
      placeholder={label}
      prefix={<SearchOutlined aria-hidden className="muted" />}
      style={{ width }}
      allowClear
      maxLength={200}
      value={typed ?? value}
      onChange={({ target: { value: text } }) => {
        setTyped(text);
        clearTimeout(timer.current);
        timer.current = setTimeout(() => onChange(text), TYPING_PAUSE);
      }}
      onBlur={() => {
        clearTimeout(timer.current);
        if (typed !== null && typed !== value) onChange(typed);
        setTyped(null);
      }}
    />
  );
}
