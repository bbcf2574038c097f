// biome-ignore-all lint/suspicious/noArrayIndexKey: the parts of a stored message never move

import { FileText, Lightbulb } from 'lucide-react';
import type { ReactNode } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import { reportsNothing } from '../../../shared/session/reminder-message.ts';
import type { Part } from '../../../shared/session/transcript.ts';
import { Attachment } from './Attachment.tsx';
import { ChangeCard } from './ChangeCard.tsx';
import { CodeBlock } from './CodeBlock.tsx';
import { Fold } from './Fold.tsx';
import { GrowingMarkdown, Markdown } from './Markdown.tsx';
import { Omitted, PlainText } from './PlainText.tsx';
import type { ToolResult } from './rows.ts';
import { hasSought, ToolCall } from './ToolCall.tsx';

interface Props {
  seq: number;
  parts: Part[];
  /** How a text is drawn. By default, as it was written. */
  drawText?(text: string): ReactNode;
  results?: Map<string, ToolResult>;
  onRemovePicture?: ((id: string) => void) | undefined;
}

function PartView({
  id,
  seq,
  part,
  drawText,
  results,
  onRemovePicture,
}: Omit<Props, 'parts'> & { id: string; part: Part }): ReactNode {
  if (part.type === 'attachment') return <Attachment key={part.imageId} {...part} onRemove={onRemovePicture} />;
  if (part.type === 'tool-call') {
    const result = results?.get(part.callId);
    return result?.reminderChange ? (
      <ChangeCard {...result.reminderChange} />
    ) : (
      <ToolCall id={id} seq={seq} call={part} result={result} />
    );
  }
  const omitted = <Omitted count={part.omitted} />;
  if (part.type === 'text') {
    return (
      <>
        {drawText ? drawText(part.text) : <PlainText text={part.text} />}
        {omitted}
      </>
    );
  }
  const isFile = part.type === 'file';
  return (
    <Fold
      id={id}
      icon={isFile ? FileText : Lightbulb}
      label={isFile ? part.name : t('transcript.reasoning')}
      holds={(sought) => hasSought(sought, seq, part)}
    >
      {isFile ? (
        <CodeBlock code={part.text} language={/\.(\w+)$/.exec(part.name)?.[1] ?? ''} />
      ) : (
        <PlainText text={part.text} />
      )}
      {omitted}
    </Fold>
  );
}

export function Parts({ parts, ...rest }: Props): ReactNode {
  return parts.map((part, index) => <PartView key={index} id={`${rest.seq}.${index}`} part={part} {...rest} />);
}

export function ReplyParts({ growing, ...props }: Omit<Props, 'drawText'> & { growing?: boolean }): ReactNode {
  const drawText = (text: string): ReactNode => {
    if (reportsNothing(text)) return <p className="muted">{t('transcript.nothingToReport')}</p>;
    return growing ? <GrowingMarkdown text={text} /> : <Markdown text={text} />;
  };
  return <Parts {...props} drawText={drawText} />;
}
