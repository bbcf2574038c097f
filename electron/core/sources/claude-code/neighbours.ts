// What a project's other logs say of a session.

import { join } from 'node:path';
import { SourceFile } from '../../persistence/backends/jsonl/source-file.ts';
import { asText, parsed } from '../../transcripts/values.ts';
import { namesIn } from '../source.ts';

export const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;
const SUMMARY_BYTES = 32 * 1024;
const END_BYTES = 8 * 1024;

export interface Neighbours {
  /** Early versions put a session's title at the top of a later session's file, under the id of one of its records. */
  summaries: Map<string, string>;
  /** By the id that a session went on under. Only the end of its old log says so. */
  earlierIds: Map<string, string>;
}

export function neighboursIn(folder: string): Neighbours {
  const found: Neighbours = { summaries: new Map(), earlierIds: new Map() };
  for (const id of namesIn(folder).flatMap((name) => (name.endsWith('.jsonl') ? name.slice(0, -6) : []))) {
    if (!UUID.test(id)) continue;
    try {
      using file = new SourceFile(join(folder, `${id}.jsonl`), 0);
      const end = file.bytes(Math.max(0, file.size - END_BYTES), END_BYTES);
      for (const line of end.includes('"continued-in"') ? end.toString().split('\n') : [])
        if (parsed(line).type === 'continued-in') found.earlierIds.set(asText(parsed(line).continuedInSessionId), id);
      if (!file.bytes(0, 32).includes('"summary"')) continue;
      for (const line of file.bytes(0, SUMMARY_BYTES).toString().trim().split('\n')) {
        const { type, leafUuid, summary } = parsed(line);
        if (type !== 'summary') break;
        found.summaries.set(asText(leafUuid), asText(summary));
      }
    } catch {
      // Its own reading says what is wrong with it.
    }
  }
  return found;
}
