/** When a published version takes over from the one before it. */
export const EFFECTIVE_MODES = ['next_day', 'immediate'] as const;
export type EffectiveMode = (typeof EFFECTIVE_MODES)[number];
