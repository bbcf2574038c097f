// biome-ignore-all lint/suspicious/noArrayIndexKey: the parts of a stored message never change
import { t } from 'i18next';
import { Lightbulb, Paperclip, Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Part } from '../../../shared/session/transcript.ts';
import { Fold } from './Fold.tsx';
import { Markdown } from './Markdown.tsx';
import type { ToolResult } from './tool-pairs.ts';

function Omitted({ count }: { count: number }): ReactNode {
  return count > 0 && <p className="muted small">{t('transcript.omitted', { count })}</p>;
}

function PlainPart({ part }: { part: Part }): ReactNode {
  if (part.type === 'attachment') {
    return (
      <p className="row muted">
        <Paperclip />
        <span className="one-line">{part.name}</span>
      </p>
    );
  }
  return (
    <>
      <p className="user-text" dir="auto">
        {part.text}
      </p>
      <Omitted count={part.omitted} />
    </>
  );
}

export function PlainParts({ parts }: { parts: Part[] }): ReactNode {
  return parts.map((part, index) => <PlainPart key={index} part={part} />);
}

function ReplyPart({ id, part, result }: { id: string; part: Part; result?: ToolResult }): ReactNode {
  switch (part.type) {
    case 'text':
      return (
        <>
          <Markdown text={part.text} />
          <Omitted count={part.omitted} />
        </>
      );
    case 'reasoning':
      return (
        <Fold id={id} icon={Lightbulb} label={t('transcript.reasoning')}>
          <PlainPart part={part} />
        </Fold>
      );
    case 'tool-call': {
      const label = t(result?.failed ? 'transcript.toolFailed' : 'transcript.tool', { name: part.name });
      return (
        <Fold id={id} icon={Wrench} label={label} failed={result?.failed}>
          <div className="code">
            <PlainPart part={part} />
          </div>
          {result && (
            <div className="code">
              <PlainParts parts={result.parts} />
            </div>
          )}
        </Fold>
      );
    }
    case 'attachment':
      return <PlainPart part={part} />;
  }
}

export function ReplyParts(props: { id: string; parts: Part[]; results: Map<string, ToolResult> }): ReactNode {
  return props.parts.map((part, index) => (
    <ReplyPart
      key={index}
      id={`${props.id}.${index}`}
      part={part}
      result={part.type === 'tool-call' ? props.results.get(part.callId) : undefined}
    />
  ));
}
