import type { JsonObject } from '../../../../shared/json.ts';

import { laidOut, startsIn, type TreeNode } from '../../transcripts/branches.ts';
import type { Entry, Kept, Line, LoggedTask, Part, Start, Transcript } from '../../transcripts/transcript.ts';
import { asObject, asText, asTime } from '../../transcripts/values.ts';
import { entriesIn, foldedEntriesIn, holdsResults } from './records.ts';
import { LoggedTasks } from './tasks.ts';

const CHAIN = new Set(['user', 'assistant', 'system', 'attachment', 'progress']);
const BOOKKEEPING =
  /^(summary|custom-title|ai-title|file-history-\w+|queue-operation|last-prompt|(permission-)?mode|agent-\w+|worktree-state|fork-context-ref|pr-link|tag|atis-latch|api-request(-\w+)?|call-started|tools-used|cost-state|continued-in)$/;

const MOST_BRANCHES = 50;

interface Node extends TreeNode {
  part: Part;
  index: number;
  /** Among the records of all the parts. */
  place: number;
  /** A prompt or a reply, which is all that a later record can hang from. */
  isMessage: boolean;
  /** The records of subagents that follow it in the same log, by id. */
  inline?: Map<string, number>;
}

/** What a later reading needs of the records before its start. */
type Carried = {
  custom: string;
  ai: string;
  summary: string;
  tasks: LoggedTask[];
  branches: string[];
  mainFolder: string;
};

/** A rewind, a second terminal and a resume at a stale leaf each add a prompt with the same parent as an earlier one. */
function mayPart(record: JsonObject): boolean {
  return record.type === 'user' && record.isMeta !== true && record.isCompactSummary !== true && !holdsResults(record);
}

/** A session that was sent to the background goes on in another log, which the end of the first one names. */
function inOrder({ parts, id }: Kept): Part[] {
  const left = new Map(parts.map((part) => [part.slot, part]));
  const ordered: Part[] = [];
  for (let part = left.get(`${id}.jsonl`); part && parts.length > 1 && left.delete(part.slot); ) {
    ordered.push(part);
    const mark = part.lines().find(({ record }) => record.type === 'continued-in');
    part = left.get(`${asText(mark?.record.continuedInSessionId)}.jsonl`);
  }
  return [...ordered, ...left.values()];
}

/** Goes through the records once for what is known only at their end: the title, and the branches. */
function survey(parts: Part[], from: number, isSubagent: boolean, carried: Carried) {
  const tasks = new LoggedTasks(carried.tasks);
  const facts = { sessionId: '', cwd: '', forkedFrom: '', createdAt: undefined as number | undefined, unknown: 0 };
  const nodes = new Map<string, Node>();
  const metas = new Set<string>();
  const laterIds = [] as string[];
  const summaries = new Map<string, string>();
  /** The places of the marks that a rewind leaves after its prompt. */
  const rewinds: number[] = [];
  let last: Node | undefined;
  for (const part of parts) {
    for (const { record, index } of part.lines(from)) {
      const type = asText(record.type);
      if (type === 'summary') summaries.set(asText(record.leafUuid), asText(record.summary));
      else if (type === 'custom-title') carried.custom = asText(record.customTitle);
      else if (type === 'ai-title') carried.ai = asText(record.aiTitle);
      else if (type === 'worktree-state') carried.mainFolder ||= asText(asObject(record.worktreeSession).originalCwd);
      else if (type === 'continued-in') laterIds.push(asText(record.continuedInSessionId));
      else if (type === 'last-prompt' && record.explicit === true) rewinds.push(nodes.size);
      if (!CHAIN.has(type)) {
        if (!BOOKKEEPING.test(type)) facts.unknown++;
        continue;
      }
      facts.sessionId = asText(record.sessionId) || facts.sessionId;
      facts.cwd ||= asText(record.cwd);
      const branch = asText(record.gitBranch);
      if (branch && branch !== carried.branches.at(-1))
        carried.branches = [...carried.branches.filter((earlier) => earlier !== branch).slice(-MOST_BRANCHES), branch];
      facts.forkedFrom ||= asText(asObject(record.forkedFrom).sessionId);
      const time = asTime(record.timestamp);
      facts.createdAt ??= time;
      const id = asText(record.uuid) || `${part.slot}@${index}`;
      if (nodes.has(id)) continue;
      if (record.isSidechain === true && !isSubagent) {
        if (last?.part === part) last.inline = (last.inline ?? new Map()).set(id, index);
        continue;
      }
      tasks.observe(record);
      const parent = asText(record.parentUuid) || asText(record.logicalParentUuid);
      // The first prompt of a log that goes on from another is no rewind of that one's first.
      const isRival =
        mayPart(record) && (parent ? !metas.has(parent) : record.parentUuid === null && part === parts[0]);
      const isMessage = type === 'user' || type === 'assistant';
      last = {
        id,
        parent,
        time: (isMessage && time) || 0,
        mayPart: isRival,
        part,
        index,
        place: nodes.size,
        isMessage,
      };
      nodes.set(id, last);
      if (record.isMeta === true) metas.add(id);
    }
  }
  const leaf = summaries.size > 0 && [...nodes.keys()].findLast((id) => summaries.has(id));
  if (leaf) carried.summary = summaries.get(leaf) as string;
  carried.tasks = tasks.all;
  return { ...facts, nodes, laterIds, rewinds, hasSummaries: summaries.size > 0 };
}

/** Whether the records follow one another in a single line, so that nothing before the first of them can matter. */
function standAlone(nodes: Map<string, Node>): boolean {
  const parentsOfPrompts = [...nodes.values()].flatMap((node) => (node.mayPart ? node.parent : []));
  const follows = ({ parent, place }: Node): boolean => place === 0 || (nodes.get(parent)?.place ?? place) < place;
  return nodes.values().every(follows) && new Set(parentsOfPrompts).size === parentsOfPrompts.length;
}

export function read(original: Kept, start?: Start): Transcript | undefined {
  const isSubagent = original.id.startsWith('agent-');
  const carried = {
    custom: '',
    ai: '',
    summary: asText(original.facts.summary),
    tasks: [],
    branches: [],
    mainFolder: '',
    ...start?.state,
  } as Carried;
  const parts = start ? [start.part] : inOrder(original);
  const found = survey(parts, start?.index ?? 0, isSubagent, carried);
  const { nodes, rewinds, laterIds } = found;
  if (start && (rewinds.length + laterIds.length > 0 || found.hasSummaries || !standAlone(nodes))) return undefined;
  if (nodes.size === 0) return undefined;

  const all = [...nodes.values()];
  const rewinders = new Set(rewinds.map((place) => all.findLast((node) => node.mayPart && node.place < place)));
  const line = laidOut(all, {
    isTakenBack: (head, siblings) => siblings.some((other) => other.place > head.place && rewinders.has(other)),
  });
  const starts = startsIn(line, ({ place }) => place);
  const parentId = isSubagent ? found.sessionId : found.forkedFrom;
  return {
    createdAt: found.createdAt,
    title: carried.custom || carried.ai || (isSubagent ? undefined : carried.summary),
    cwd: found.cwd,
    git: { branches: carried.branches, mainFolder: carried.mainFolder || undefined },
    parent: parentId ? { id: parentId, relation: isSubagent ? 'subagent' : 'fork' } : undefined,
    laterIds: laterIds.filter((id) => /^[\w-]{1,100}$/.test(id)),
    slot: parts.at(-1)?.slot,
    tasks: carried.tasks,
    unknownRecords: () => found.unknown,
    *entries(): Generator<Entry> {
      for (const node of line) {
        if ('kind' in node) {
          yield node;
          continue;
        }
        const at = node.part.at(node.index) as Line;
        const mayStart = node.isMessage && node.part === parts.at(-1) && starts.has(node);
        yield { kind: 'record', id: node.id, line: at, state: mayStart ? carried : undefined };
        for (const entry of entriesIn(at.record, isSubagent ? 'parent-agent' : 'user', original))
          yield at.record.forkedFrom ? ({ ...entry, inherited: true } as Entry) : entry;
        for (const [id, index] of node.inline ?? []) {
          const inline = node.part.at(index) as Line;
          yield { kind: 'record', id, line: inline, state: undefined };
          yield* foldedEntriesIn(inline.record, original);
        }
      }
    },
  };
}
