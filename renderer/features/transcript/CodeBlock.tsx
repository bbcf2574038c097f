import { t } from 'i18next';
import { Check, Copy } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useEffect, useState } from 'react';
import { call } from '../../api.ts';
import { orReport } from '../../stores/toasts.ts';
import { IconButton } from '../../ui/Button.tsx';

interface Props {
  code: string;
  language: string;
}

/** The grammars are large, so they load with the first block that names a language. */
const Highlighted = lazy(async () => {
  const { highlight } = await import('./highlight.ts');
  return { default: ({ code, language }: Props) => highlight(code, language) };
});

export function CodeBlock({ code, language }: Props): ReactNode {
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), 2000);
    return () => clearTimeout(timer);
  }, [copied]);
  return (
    <div className="code-block">
      <pre dir="ltr">
        <code>
          <Suspense fallback={code}>{language ? <Highlighted code={code} language={language} /> : code}</Suspense>
        </code>
      </pre>
      <IconButton
        icon={copied ? Check : Copy}
        label={t(copied ? 'transcript.copied' : 'transcript.copy')}
        onPress={() => orReport(call('shell.copy', { text: code }).then(() => setCopied(true)))}
      />
    </div>
  );
}
