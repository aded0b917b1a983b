import { App, ConfigProvider, theme as antTheme, type ThemeConfig } from 'antd';
import english from 'antd/es/locale/en_US';
import chinese from 'antd/es/locale/zh_CN';
import 'dayjs/locale/zh-cn';
import { useEffect, useMemo, type ReactNode } from 'react';
import { useLanguage, useTheme, type Theme } from '../preferences';

/** Ant Design takes its colours from global.css, which holds the one palette. */
function themeConfig(theme: Theme): ThemeConfig {
  document.documentElement.dataset.theme = theme;
  const palette = getComputedStyle(document.documentElement);
  const read = (name: string) => palette.getPropertyValue(`--${name}`);
  const link = read('link');
  const base = theme === 'dark' ? antTheme.darkAlgorithm : antTheme.defaultAlgorithm;
  // The dark algorithm dims the colours that it is given, to below a readable contrast.
  const exact = {
    colorPrimary: read('accent'),
    colorLink: link,
    colorError: read('failed'),
    colorSuccess: read('succeeded'),
    colorWarning: read('retrying'),
  };
  // An unticked box is only its outline, which needs a contrast of 3.
  const outlined = { colorBorder: read('control-line') };
  return {
    // Its styles come ready-made from antd.css; making them in the browser took a tenth of a second.
    zeroRuntime: true,
    hashed: false,
    algorithm: (seed) => ({ ...base(seed), ...exact }),
    token: {
      ...exact,
      colorInfo: read('accent'),
      motion: !matchMedia('(prefers-reduced-motion: reduce)').matches,
      fontSize: 13,
      fontFamily: read('sans'),
      fontFamilyCode: read('mono'),
      colorText: read('text'),
      colorTextSecondary: read('muted'),
      colorTextTertiary: read('muted'),
      colorTextPlaceholder: read('muted'),
      colorLinkHover: link,
      colorBgLayout: read('page'),
      colorBgContainer: read('surface'),
      colorBgElevated: read('raised'),
      colorBorder: read('strong-line'),
      colorBorderSecondary: read('line'),
      colorPrimaryBg: read('accent-tint'),
      colorPrimaryBgHover: read('accent-tint'),
      colorPrimaryBorder: link,
      colorInfoBg: read('running-tint'),
      colorInfoBorder: 'transparent',
      colorErrorBg: read('failed-tint'),
      colorErrorBorder: 'transparent',
      colorWarningBg: read('retrying-tint'),
      colorWarningBorder: 'transparent',
      colorSuccessBg: read('succeeded-tint'),
      colorSuccessBorder: 'transparent',
    },
    components: {
      Button: {
        primaryShadow: 'none',
        defaultShadow: 'none',
        dangerShadow: 'none',
        dangerColor: read('surface'),
        defaultHoverColor: link,
        defaultActiveColor: link,
        colorPrimaryHover: read('accent-hover'),
        colorErrorHover: read('failed'),
      },
      Checkbox: outlined,
      DatePicker: { colorTextDisabled: read('muted') },
      Pagination: { itemActiveColor: link },
      Radio: outlined,
      Segmented: {
        trackBg: read('sunken'),
        itemSelectedBg: read(theme === 'dark' ? 'strong-line' : 'surface'),
      },
      Table: {
        headerBg: read('surface'),
        headerColor: read('muted'),
        headerSplitColor: 'transparent',
        headerSortActiveBg: read('surface'),
        bodySortBg: 'transparent',
        rowHoverBg: read('page'),
        cellPaddingInlineSM: 12,
      },
      Tabs: { itemSelectedColor: link, itemHoverColor: link, itemActiveColor: link, inkBarColor: link },
      Tree: outlined,
    },
  };
}

export function Appearance({ children }: { children: ReactNode }): ReactNode {
  const theme = useTheme();
  const language = useLanguage();
  const config = useMemo(() => themeConfig(theme), [theme]);
  useEffect(() => {
    document.documentElement.lang = language === 'zh' ? 'zh-CN' : 'en';
  }, [language]);
  return (
    <ConfigProvider
      theme={config}
      locale={language === 'zh' ? chinese : english}
      button={{ autoInsertSpace: false }}
      wave={{ disabled: true }}
    >
      <App>{children}</App>
    </ConfigProvider>
  );
}
