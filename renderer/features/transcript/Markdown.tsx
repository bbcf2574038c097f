import type { ElementContent } from 'hast';
import { createContext, type MouseEvent, memo, type ReactNode, use } from 'react';
import ReactMarkdown, { type Components, type Options } from 'react-markdown';
import remarkBreaks from 'remark-breaks';
import remarkCjkFriendly from 'remark-cjk-friendly';
import remarkGfm from 'remark-gfm';
import remend from 'remend';
import { GFM_OPTIONS, isTooCostlyToParse, LONGEST_SHOWN_AS_MARKDOWN } from '../../../shared/markdown.ts';
import { call } from '../../api.ts';
import { orReport } from '../../stores/toasts.ts';
import { onFirstClick } from '../../ui/Button.tsx';
import { ErrorBoundary } from '../../ui/ErrorBoundary.tsx';
import { CodeBlock } from './CodeBlock.tsx';
import { PlainText } from './PlainText.tsx';

const PLUGINS: NonNullable<Options['remarkPlugins']> = [[remarkGfm, GFM_OPTIONS], remarkCjkFriendly];
const NOTE_PLUGINS = [...PLUGINS, remarkBreaks];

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
  pre: ({ node }) => {
    const code = node?.children[0];
    if (code?.type !== 'element') return null;
    const text = code.children.map((child) => ('value' in child ? child.value : '')).join('');
    const language = /language-(\S+)/.exec(String(code.properties.className))?.[1] ?? '';
    return <CodeBlock code={text.replace(/\n$/, '')} language={language} />;
  },
  input: Checkbox,
  li: ({ node, className, children }) => (
    <li className={className}>
      {className && node ? (
        <Item value={{ offset: node.position?.start.offset ?? 0, words: wordsIn(node).trim().split('\n')[0] || '…' }}>
          {children}
        </Item>
      ) : (
        children
      )}
    </li>
  ),
  table: ({ children }) => (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table must be scrollable by keyboard
    <div className="table-scroll" tabIndex={0}>
      <table>{children}</table>
    </div>
  ),
  // Loading an image would tell its server that this text was read.
  img: ({ src, alt }) => <Link url={src}>{alt || String(src)}</Link>,
};

/** Given the place in the text at which a checklist's item starts. */
export type Tick = (itemOffset: number) => void;

const Checklist = createContext<Tick | undefined>(undefined);
const Item = createContext({ offset: 0, words: '' });

function Checkbox({ checked = false }: { checked?: boolean }): ReactNode {
  const tick = use(Checklist);
  const { offset, words } = use(Item);
  return (
    <input
      type="checkbox"
      aria-label={words}
      checked={checked}
      disabled={!tick}
      readOnly
      onClick={onFirstClick(() => tick?.(offset))}
    />
  );
}

function wordsIn(node: ElementContent): string {
  return 'children' in node ? node.children.map(wordsIn).join('') : node.value;
}

interface Props {
  text: string;
  /** A note keeps its single line breaks. */
  isNote?: boolean;
  onTick?: Tick | undefined;
}

export const Markdown = memo(function Markdown({ text, isNote, onTick }: Props): ReactNode {
  const plain = <PlainText text={text} />;
  if (isTooCostlyToParse(text, LONGEST_SHOWN_AS_MARKDOWN)) return plain;
  return (
    <ErrorBoundary fallback={plain}>
      <div className="markdown" dir="auto" data-text>
        <Checklist value={onTick}>
          <ReactMarkdown remarkPlugins={isNote ? NOTE_PLUGINS : PLUGINS} components={COMPONENTS}>
            {text}
          </ReactMarkdown>
        </Checklist>
      </div>
    </ErrorBoundary>
  );
});

/** Where the last paragraph starts that is outside any code fence and continues no list. */
function lastBreak(text: string): number {
  let found = 0;
  let fenced = false;
  for (const match of text.matchAll(/^ *(?:```|~~~)|(?<=\n\n)(?=[^\s\d*+>|-])/gm)) {
    if (match[0]) fenced = !fenced;
    else if (!fenced) found = match.index;
  }
  return found;
}

/** For text that is still coming: only its end is parsed again, with half-written marks closed. */
export function GrowingMarkdown({ text }: { text: string }): ReactNode {
  const cut = lastBreak(text);
  const end = text.slice(cut);
  return (
    <>
      {cut > 0 && <Markdown text={text.slice(0, cut)} />}
      <Markdown text={isTooCostlyToParse(end, LONGEST_SHOWN_AS_MARKDOWN) ? end : remend(end, { singleTilde: false })} />
    </>
  );
}
