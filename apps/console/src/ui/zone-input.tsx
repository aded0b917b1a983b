import { AutoComplete, type AutoCompleteProps } from 'antd';
import type { ReactNode } from 'react';

const ZONES = ['UTC', ...Intl.supportedValuesOf('timeZone')].map((value) => ({ value }));

export function ZoneInput(props: AutoCompleteProps<string>): ReactNode {
  return <AutoComplete {...props} options={ZONES} showSearch={{ filterOption: true }} />;
}
