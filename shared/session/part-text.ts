import { argumentsAsText } from './content.ts';
import type { Part } from './transcript.ts';

/** What a message says: its text, or failing that its calls, its reasoning or the names of its files. */
export function wordsOfParts(parts: Part[]): string {
  const texts = parts.flatMap((part) => (part.type === 'text' ? part.text : []));
  if (texts.length > 0) return texts.join('\n\n');
  return parts
    .map((part) =>
      part.type === 'tool-call' ? argumentsAsText(part.text) || part.name : 'name' in part ? part.name : part.text,
    )
    .join('\n\n');
}
