// biome-ignore-all lint/suspicious/noArrayIndexKey: a call's arguments never change
import './fold.css';
import type { ReactNode } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import type { CallView } from '../../../shared/session/tool-call.ts';
import { CodeBlock } from './CodeBlock.tsx';
import { breakable } from './PlainText.tsx';

/** All of a call's arguments: its command, code or diffs, and then the rest as fields. */
export function CallSections({ view: { kind, sections } }: { view: CallView }): ReactNode {
  const fields = sections.filter((section) => section.type === 'field');
  return (
    <>
      {sections.map(
        (section, index) =>
          section.type !== 'field' && (
            <CodeBlock
              key={index}
              code={section.text}
              language={section.type === 'diff' ? 'diff' : section.language}
              copyLabel={t(kind === 'command' ? 'transcript.copyCommand' : 'transcript.copy')}
            />
          ),
      )}
      {fields.length > 0 && (
        <dl className="call-fields">
          {fields.map(({ name, text }) => (
            <div key={name}>
              <dt className="one-line">{name}</dt>
              <dd className="user-text" data-text>
                {breakable(text)}
              </dd>
            </div>
          ))}
        </dl>
      )}
    </>
  );
}
