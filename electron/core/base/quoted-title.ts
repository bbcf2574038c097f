import { ERASED, titleFrom } from '../../../shared/quote.ts';
import { maskSecrets } from './secrets.ts';

/** A reminder's title, once the message that it is about has been erased. One that Dogear made repeats that message. */
export function titleWithoutQuote(title: string, quote: string): string {
  return title === titleFrom(maskSecrets(quote)) ? ERASED : title;
}
