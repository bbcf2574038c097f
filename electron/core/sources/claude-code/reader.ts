import { basename, dirname, join } from 'node:path';
import type { JsonObject } from '../../../../shared/json.ts';
import { SourceFile } from '../../persistence/backends/jsonl/source-file.ts';
import { JsonLines } from '../../transcripts/json-lines.ts';
import type { Transcript, TranscriptReader } from '../../transcripts/transcript.ts';
import { asObject, asText, asTime, parsed } from '../../transcripts/values.ts';
import { namesIn } from '../source.ts';
import { entriesIn, holdsResults } from './records.ts';

const CHAIN = new Set(['user', 'assistant', 'system', 'attachment', 'progress']);
const BOOKKEEPING =
  /^(summary|custom-title|ai-title|file-history-snapshot|queue-operation|last-prompt|(permission-)?mode|agent-\w+|worktree-state|fork-context-ref|pr-link|tag|atis-latch)$/;
const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;
const SUMMARY_BYTES = 32 * 1024;
const RECENT_RECORDS = 32;

/** What a later reading needs of the lines before its cursor. */
type State = {
  id: string;
  customTitle: string;
  /** The latest records that no prompt follows yet. A prompt that follows any other may be a rewind. */
  leaves: string[];
};

/** A rewind appends the new prompt with the same parent as the one that it replaces. */
function canBeRewound(record: JsonObject): boolean {
  return record.type === 'user' && record.isMeta !== true && !holdsResults(record);
}

/** Goes through a file once for what is known only at its end: its title, and what was rewound. */
function survey(lines: JsonLines, isSubagent: boolean, earlier: State | undefined) {
  const facts = { sessionId: '', cwd: '', forkedFrom: '', customTitle: earlier?.customTitle ?? '', aiTitle: '' };
  const times: { first?: number; last: number } = { last: 0 };
  const parents = new Map<string, string>();
  const summaries = new Map<string, string>();
  const metas = new Set<string>();
  const promptAfter = new Map<string, string>();
  const abandoned = new Set<string>();
  const leaves = new Set(earlier?.leaves);
  let mayRewindEarlier = false;
  for (const { record } of lines) {
    const type = asText(record.type);
    if (type === 'summary') summaries.set(asText(record.leafUuid), asText(record.summary));
    else if (type === 'custom-title') facts.customTitle = asText(record.customTitle);
    else if (type === 'ai-title') facts.aiTitle = asText(record.aiTitle);
    if (!CHAIN.has(type)) {
      if (!BOOKKEEPING.test(type)) lines.damage.unknownRecords++;
      continue;
    }
    facts.sessionId = asText(record.sessionId) || facts.sessionId;
    facts.cwd ||= asText(record.cwd);
    facts.forkedFrom ||= asText(asObject(record.forkedFrom).sessionId);
    const time = asTime(record.timestamp);
    times.first ??= time;
    times.last = Math.max(times.last, time ?? 0);
    const [uuid, parent] = [asText(record.uuid), asText(record.parentUuid) || asText(record.logicalParentUuid)];
    if (record.isSidechain === true && !isSubagent) continue;
    if (parent && canBeRewound(record) && !metas.has(parent)) {
      const replaced = promptAfter.get(parent);
      if (replaced && replaced !== uuid) abandoned.add(replaced);
      promptAfter.set(parent, uuid);
      mayRewindEarlier ||= !leaves.delete(parent);
    }
    if (record.isMeta === true) metas.add(uuid);
    parents.set(uuid, parent);
    leaves.add(uuid);
  }
  if (abandoned.size > 0) for (const [uuid, parent] of parents) if (abandoned.has(parent)) abandoned.add(uuid);
  return {
    ...facts,
    times,
    parents,
    summaries,
    abandoned,
    mayRewindEarlier,
    leaves: [...leaves].slice(-RECENT_RECORDS),
  };
}

/** Early versions put a session's title at the top of a later session's file, under the id of one of its records. */
function summariesIn(folder: string): Map<string, string> {
  const summaries = new Map<string, string>();
  for (const name of namesIn(folder).filter((other) => UUID.test(other.replace(/\.jsonl$/, '')))) {
    try {
      using file = new SourceFile(join(folder, name), 0);
      if (!file.bytes(0, 32).includes('"summary"')) continue;
      for (const line of file.bytes(0, SUMMARY_BYTES).toString().trim().split('\n')) {
        const { type, leafUuid, summary } = parsed(line);
        if (type !== 'summary') break;
        summaries.set(asText(leafUuid), asText(summary));
      }
    } catch {
      // Its own reading says what is wrong with it.
    }
  }
  return summaries;
}

export function claudeCodeReader(): TranscriptReader {
  const summariesByFolder = new Map<string, Map<string, string>>();
  const summaryOf = (path: string, { parents, summaries }: ReturnType<typeof survey>): string | undefined => {
    const beside = summariesByFolder.get(dirname(path)) ?? summariesIn(dirname(path));
    summariesByFolder.set(dirname(path), beside);
    if (beside.size + summaries.size === 0) return undefined;
    const leaf = [...parents.keys()].findLast((uuid) => summaries.has(uuid) || beside.has(uuid)) ?? '';
    return summaries.get(leaf) ?? beside.get(leaf);
  };

  return function* ({ path, cursor }): Generator<Transcript> {
    using lines = new JsonLines(path);
    const name = basename(path).replace(/\.[^.]*$/, '');
    const isSubagent = name.startsWith('agent-');
    let earlier = lines.skipTo(cursor) ? (cursor?.state as State) : undefined;
    let found = survey(lines, isSubagent, earlier);
    if (earlier && found.mayRewindEarlier) {
      lines.skipTo(undefined);
      earlier = undefined;
      found = survey(lines, isSubagent, undefined);
    }
    if (!earlier && found.parents.size === 0) return;

    const { sessionId, forkedFrom, customTitle, abandoned, leaves } = found;
    // A fork's copied records, and all of a subagent's, carry another session's id.
    const id = earlier?.id ?? (isSubagent || UUID.test(name) ? name : sessionId || name);
    const parentId = isSubagent ? sessionId : forkedFrom;
    yield {
      id,
      isContinuation: earlier !== undefined,
      createdAt: found.times.first,
      revisedAt: found.times.last,
      title: customTitle || found.aiTitle || (earlier || isSubagent ? undefined : summaryOf(path, found)),
      cwd: found.cwd,
      parent: parentId ? { id: parentId, relation: isSubagent ? 'subagent' : 'fork' } : undefined,
      damage: lines.damage,
      progress: () => lines.progress,
      cursor: () => lines.cursor({ id, customTitle, leaves } satisfies State),
      *entries() {
        const seen = new Set<unknown>();
        for (const { record } of lines) {
          const { uuid, type, isSidechain } = record;
          if (!CHAIN.has(asText(type)) || (isSidechain === true && !isSubagent) || abandoned.has(asText(uuid)))
            continue;
          if (uuid && seen.has(uuid)) continue;
          seen.add(uuid);
          for (const entry of entriesIn(record, isSubagent ? 'parent-agent' : 'user'))
            yield record.forkedFrom ? { ...entry, inherited: true } : entry;
        }
      },
    };
  };
}
