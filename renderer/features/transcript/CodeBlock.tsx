import './markdown.css';
import { Check, Copy } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useEffect, useState } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import { isTooCostlyToParse } from '../../../shared/markdown.ts';
import { call } from '../../api.ts';
import { orReport } from '../../stores/toasts.ts';
import { IconButton } from '../../ui/Button.tsx';
import { breakable } from './PlainText.tsx';

interface Props {
  code: string;
  language: string;
}

const LONGEST_HIGHLIGHTED = 20_000;

function Diff({ text }: { text: string }): ReactNode {
  return text.split(/(?<=\n)/).map((line, index) => (
    // biome-ignore lint/suspicious/noArrayIndexKey: the lines never move
    <span key={index} className="diff-line" data-sign={/^[-+@*]/.exec(line)?.[0]}>
      {breakable(line)}
    </span>
  ));
}

/** The grammars are large, so they load with the first block that names a language. */
const Highlighted = lazy(async () => {
  const { highlight } = await import('./highlight.ts');
  return { default: ({ code, language }: Props) => highlight(code, language) };
});

export function CodeBlock({
  code,
  language,
  copyLabel = t('transcript.copy'),
}: Props & { copyLabel?: string }): ReactNode {
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), 2000);
    return () => clearTimeout(timer);
  }, [copied]);
  return (
    <div className="code-block">
      <pre dir="ltr" data-text>
        <code>
          {language === 'diff' ? (
            <Diff text={code} />
          ) : language && !isTooCostlyToParse(code, LONGEST_HIGHLIGHTED) ? (
            <Suspense fallback={code}>
              <Highlighted code={code} language={language} />
            </Suspense>
          ) : (
            breakable(code)
          )}
        </code>
      </pre>
      <IconButton
        icon={copied ? Check : Copy}
        label={copied ? t('transcript.copied') : copyLabel}
        onPress={() => orReport(call('shell.copy', { text: code }).then(() => setCopied(true)))}
      />
    </div>
  );
}
