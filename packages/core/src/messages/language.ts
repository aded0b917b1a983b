export const LANGUAGES = ['en', 'zh'] as const;
export type Language = (typeof LANGUAGES)[number];

/** As in `Accept-Language` and `Content-Language`. */
export const CHANNEL_LANGUAGES = ['en', 'zh-CN'] as const;
export type ChannelLanguage = (typeof CHANNEL_LANGUAGES)[number];
export const LANGUAGE_TAGS: Record<Language, ChannelLanguage> = { en: 'en', zh: 'zh-CN' };

/** The language for a tag or a locale, such as `zh-CN` or `zh_CN.UTF-8`. */
export function languageOf(locale: string): Language {
  return /^zh(?![a-z])/i.test(locale) ? 'zh' : 'en';
}
