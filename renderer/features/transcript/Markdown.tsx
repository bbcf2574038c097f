import { type MouseEvent, memo, type ReactNode } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import remarkCjkFriendly from 'remark-cjk-friendly';
import remarkGfm from 'remark-gfm';
import { call } from '../../api.ts';
import { orReport } from '../../stores/toasts.ts';
import { ErrorBoundary } from '../../ui/ErrorBoundary.tsx';

const PLUGINS = [remarkGfm, remarkCjkFriendly];
/** Parsing some Markdown takes far more than linear time, so longer text is shown as it was written. */
const LONGEST_MARKDOWN = 30_000;
const DEEP_NESTING = /(?:> ?){50}|(?:[-*+] ){50}/;

function Link({ url, children }: { url: unknown; children: ReactNode }): ReactNode {
  if (typeof url !== 'string' || !/^(https?|mailto):/i.test(url)) return children;
  const open = (event: MouseEvent): void => {
    event.preventDefault();
    orReport(call('shell.openLink', { url }));
  };
  return (
    <a href={url} title={url} onClick={open}>
      {children}
    </a>
  );
}

const COMPONENTS: Components = {
  a: ({ href, children }) => <Link url={href}>{children}</Link>,
  // Loading an image would tell its server that this text was read.
  img: ({ src, alt }) => <Link url={src}>{alt || String(src)}</Link>,
};

export const Markdown = memo(function Markdown({ text }: { text: string }): ReactNode {
  const plain = <p className="user-text">{text}</p>;
  if (text.length > LONGEST_MARKDOWN || DEEP_NESTING.test(text)) return plain;
  return (
    <ErrorBoundary fallback={plain}>
      <div className="markdown" dir="auto">
        <ReactMarkdown remarkPlugins={PLUGINS} components={COMPONENTS}>
          {text}
        </ReactMarkdown>
      </div>
    </ErrorBoundary>
  );
});
