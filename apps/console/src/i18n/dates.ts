import { useLanguage } from '../preferences';

/** Writes a local date, such as 2027-01-05, in the reader's language. */
export function useFormatDate(): (date: string, options: Intl.DateTimeFormatOptions) => string {
  const locale = useLanguage() === 'zh' ? 'zh-CN' : 'en-GB';
  return (date, options) => new Date(date).toLocaleDateString(locale, { ...options, timeZone: 'UTC' });
}
