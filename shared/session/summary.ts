import type { SourceKind } from '../sources.ts';
import type { AgentActivity, AgentSchedule } from './activity.ts';
import type { Message } from './events.ts';

/** The list for whatever was given none. */
export const INBOX_TITLE = 'Inbox';

export const LAYOUTS = ['list', 'conversation'] as const;
export type Layout = (typeof LAYOUTS)[number];

export interface SessionSummary {
  id: string;
  /** As the user or the log gave it; null when neither did. */
  title: string | null;
  /** The start of the first thing a person typed, to stand in for a missing title. */
  preview: string;
  /** The stored title fails its checksum, and is not given. Renaming mends it. */
  titleDamaged?: true;
  archived: boolean;
  archivedAt: string | null;
  createdAt: string;
  updatedAt: string;
  unread: boolean;
  pinnedAt: string | null;
  cwd: string | null;
  parentId: string | null;
  delegated: boolean;
  /** The agent that it came from, and that agent's id for it. */
  source: { kind: SourceKind; id: string } | null;
  /** A turn is open in that agent. */
  runningInSource: boolean;
  /** Null until an agent or a model has had a turn in it. */
  activity: AgentActivity | null;
  agentSchedules: AgentSchedule[];
  /** The main folder of the git repository that it ran in, or where that is not known, the repository's address. */
  repository: string | null;
  /** The git branch that it was on last, if its agent records that. */
  branch: string | null;
  earlierBranches?: string[];
  /** Its repository, or else the folder that it ran in, unless the user has moved it to another project. */
  project: string | null;
  /** Whether it opens on its reminders or on its messages. */
  layout: Layout;
  /** A list's place among the lists. Places sort as plain text. */
  place?: string;
  isInbox?: true;
}

export type InboxTarget = 'next-turn' | 'next-step';
export type Inbox<Entry = Message> = Record<InboxTarget, Entry[]>;

export const VIAS = ['command', 'parent-agent', 'automation', 'reminder'] as const;

/** A slash command, a parent agent's prompt, the agent's own scheduled prompt, or one that a reminder of Dogear's sent. */
export type Via = (typeof VIAS)[number];

/** Who speaks, in Markdown and on the command line. */
export const VIA_NAMES: Record<Via, string> = {
  command: 'You',
  'parent-agent': 'Parent agent',
  automation: 'Scheduled prompt',
  reminder: 'Sent by a reminder',
};

export interface MessageSummary {
  id: string;
  role: string;
  sourceKind: string;
  /** For what stands in the place of a typed prompt. */
  via?: Via;
  text: string;
}

/** Another way that a conversation went, in the agent that it came from. */
export interface Branch {
  /** Null if it parts before the first message. */
  afterMessageId: string | null;
  /** Set if the agent says so. */
  takenBack?: true;
  messages: MessageSummary[];
}

export interface SessionDetail extends SessionSummary {
  /** The main line. */
  messages: MessageSummary[];
  branches: Branch[];
  turns: { turn: number; reasonKind: string }[];
  inbox: Inbox<MessageSummary>;
  /** Set when the log's record of pending prompts does not add up; both lists are then empty. */
  inboxProblem?: string;
}

export function displayTitle(
  session: Pick<SessionSummary, 'title' | 'preview'> & { titleDamaged?: boolean },
  untitled: string = session.titleDamaged ? 'Damaged title' : 'Untitled session',
): string {
  return session.title?.trim() || session.preview || untitled;
}

export function byRecency(left: SessionSummary, right: SessionSummary): number {
  if (left.updatedAt !== right.updatedAt) return left.updatedAt < right.updatedAt ? 1 : -1;
  return left.id < right.id ? -1 : 1;
}
