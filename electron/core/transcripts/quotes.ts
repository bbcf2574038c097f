import { isObject } from '../../../shared/json.ts';
import { stringAt } from '../../../shared/session/content.ts';
import type { Message } from '../../../shared/session/events.ts';
import { titleWithoutQuote } from '../base/quoted-title.ts';

/** A reminder's card, without the words of the message that it is about. */
export function withoutQuote(card: Message): Message {
  const { quote, ...reminder } = isObject(card.source.reminder) ? card.source.reminder : {};
  const before = stringAt(reminder, 'title');
  const text = stringAt(card.content[0], 'text');
  const title = titleWithoutQuote(before, stringAt(quote, 'text'));
  const content = [{ type: 'text', text: text.startsWith(before) ? title + text.slice(before.length) : text }];
  return { ...card, content, source: { ...card.source, reminder: { ...reminder, title } } };
}
