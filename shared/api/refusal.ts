import { DogearError } from '../errors.ts';
import { inEnglish, verbatim, type Wording } from '../locales/wording.ts';

/** zod carries only a string, so each one that it was given is kept here with the wording that it was made from. */
const wordings = new Map<string, Wording>();

/** A check's message, in the form that zod takes. */
export function refusal(wording: Wording): { error(): string } {
  return {
    error() {
      const english = inEnglish(wording);
      wordings.set(english, wording);
      return english;
    },
  };
}

export function invalidArgument(message: string | Wording, details?: unknown): DogearError {
  const wording = typeof message === 'string' ? (wordings.get(message) ?? verbatim(message)) : message;
  return new DogearError('api/invalid-arguments', wording, { details });
}
