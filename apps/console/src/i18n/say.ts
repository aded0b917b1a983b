import { type Message, translate } from '@daywheel/core/messages/message';
import { useCallback } from 'react';
import { useLanguage } from '../preferences';

/** Puts a message of the catalogue into the reader's language. */
export function useSay(): (message: Message | string) => string {
  const language = useLanguage();
  return useCallback((message) => translate(message, language), [language]);
}
