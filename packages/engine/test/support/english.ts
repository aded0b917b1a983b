import { translateAll } from '@daywheel/core/messages/answers';
import { Refusal } from '@daywheel/core/refusal';

/** An answer of the engine, or the problems of its refusal, as an English reader gets them. */
export async function inEnglish<T>(answer: Promise<T>) {
  try {
    return translateAll(await answer, 'en');
  } catch (error) {
    if (error instanceof Refusal) Object.assign(error, { problems: translateAll(error.problems, 'en') });
    throw error;
  }
}
