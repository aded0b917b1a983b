import { MoonOutlined, SunOutlined } from '@ant-design/icons';
import { Button } from 'antd';
import type { ReactNode } from 'react';
import { queryClient } from '../api/client';
import { useMessages } from './messages';
import { setLanguage, setTheme, useLanguage, useTheme } from '../preferences';

export function AppearanceSwitches(): ReactNode {
  const t = useMessages();
  const english = useLanguage() === 'en';
  const dark = useTheme() === 'dark';
  const switchLanguage = (): void => {
    setLanguage(english ? 'zh' : 'en');
    // What the server has said so far is in the other language.
    void queryClient.invalidateQueries();
  };
  const themeLabel = dark ? t.lightTheme : t.darkTheme;
  return (
    <>
      <Button type="text" lang={english ? 'zh-CN' : 'en'} onClick={switchLanguage}>
        {english ? '中文' : 'English'}
      </Button>
      <Button
        type="text"
        title={themeLabel}
        aria-label={themeLabel}
        icon={dark ? <SunOutlined /> : <MoonOutlined />}
        onClick={() => setTheme(dark ? 'light' : 'dark')}
      />
    </>
  );
}
