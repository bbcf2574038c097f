import { Bot, Code, FileDiff, FileText, SquareTerminal, Wrench } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import { argumentsAsText } from '../../../shared/session/content.ts';
import { finderFor, textOfPart } from '../../../shared/session/find.ts';
import type { SessionSummary } from '../../../shared/session/summary.ts';
import { describeCall, readableOutput } from '../../../shared/session/tool-call.ts';
import type { Part } from '../../../shared/session/transcript.ts';
import { selectSession } from '../../stores/navigation.ts';
import { findSession, type Revealing, useSessions } from '../../stores/sessions.ts';
import { useTranscript } from '../../stores/transcript.ts';
import { Button } from '../../ui/Button.tsx';
import { Attachment } from './Attachment.tsx';
import { CallSections } from './CallSections.tsx';
import { CodeBlock } from './CodeBlock.tsx';
import { Fold } from './Fold.tsx';
import { Omitted } from './PlainText.tsx';
import type { ToolResult } from './rows.ts';

type Call = Extract<Part, { type: 'tool-call' }>;

const ICONS = { command: SquareTerminal, code: Code, edit: FileDiff, file: FileText, agent: Bot, other: Wrench };

export function hasSought({ seq, words }: Revealing, ownSeq: number, part: Part): boolean {
  return seq === ownSeq && words !== undefined && finderFor(words)?.test(textOfPart(part)) === true;
}

export function toolName(name: string): string {
  return name.replace(/^mcp__/, '').replace('__', ' · ');
}

/** A path without the session's own folder, which every call would repeat. */
export function withinProject(line: string): string {
  const cwd = findSession(useTranscript.getState().sessionId)?.cwd;
  return cwd && cwd.length > 1 && line.startsWith(cwd) && /^[\\/]/.test(line.slice(cwd.length))
    ? line.slice(cwd.length + 1)
    : line;
}

export function Output({ result: { seq, parts } }: { result: ToolResult }): ReactNode {
  return (
    <div className="call-output" data-seq={seq}>
      {parts.map((part, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a stored message never changes
        <div key={index}>
          {part.type === 'attachment' ? (
            <Attachment {...part} />
          ) : (
            <>
              <CodeBlock code={readableOutput(part.text)} language="" copyLabel={t('transcript.copyOutput')} />
              <Omitted count={part.omitted} />
            </>
          )}
        </div>
      ))}
    </div>
  );
}

/** Few logs say which session a call started. Otherwise its result names it, or its first words are the call's prompt. */
function startedBy(call: Call, result: ToolResult | undefined, children: SessionSummary[]): SessionSummary | undefined {
  const said = result?.parts.map((part) => ('text' in part ? part.text : '')).join(' ') ?? '';
  const asked = argumentsAsText(call.text).replace(/\s+/g, ' ');
  const named = children.find(
    ({ id, source }) => (source?.id ?? id) === result?.subagent || said.includes(source?.id ?? id),
  );
  const alike = result?.failed
    ? []
    : children.filter(({ preview }) => preview && asked.includes(preview.replace(/…$/, '')));
  return named ?? (alike.length === 1 ? alike[0] : undefined);
}

function OpenSubagent({ call, result }: { call: Call; result: ToolResult | undefined }): ReactNode {
  const sessionId = useTranscript((state) => state.sessionId);
  const sessions = useSessions((state) => state.byId);
  const child = useMemo(
    () => startedBy(call, result, [...sessions.values().filter(({ parentId }) => parentId === sessionId)]),
    [call, result, sessions, sessionId],
  );
  return (
    child && (
      <Button look="chip" onPress={() => selectSession(child.id)}>
        {t('transcript.openSubagent')}
      </Button>
    )
  );
}

export function ToolCall({
  id,
  seq,
  call,
  result,
}: {
  id: string;
  seq: number;
  call: Call;
  result: ToolResult | undefined;
}): ReactNode {
  const view = useMemo(() => describeCall(call.name, call.text), [call]);
  const state = result?.refusal ?? (result?.failed ? 'failed' : undefined);
  return (
    <Fold
      id={id}
      icon={ICONS[view.kind]}
      label={result?.label ?? toolName(call.name)}
      line={withinProject(view.line)}
      state={state && t(`transcript.tool.${state}`)}
      failed={state === 'failed'}
      holds={(sought) => sought.seq === result?.seq || hasSought(sought, seq, call)}
      aside={(view.kind === 'agent' || result?.subagent) && <OpenSubagent call={call} result={result} />}
    >
      <CallSections view={view} />
      <Omitted count={call.omitted} />
      {result && <Output result={result} />}
    </Fold>
  );
}
