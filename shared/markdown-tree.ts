import type { Nodes, Root } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { cjkFriendlyExtension } from 'micromark-extension-cjk-friendly';
import { gfm } from 'micromark-extension-gfm';
import { GFM_OPTIONS } from './markdown.ts';

/** As the window reads it: HTML in it is text. */
export function parseMarkdown(markdown: string): Root {
  return fromMarkdown(markdown, {
    extensions: [gfm(GFM_OPTIONS), cjkFriendlyExtension(), { disable: { null: ['htmlFlow', 'htmlText'] } }],
    mdastExtensions: [gfmFromMarkdown()],
  });
}

const BETWEEN_CHILDREN: Partial<Record<Nodes['type'], string>> = {
  root: '\n\n',
  blockquote: '\n\n',
  list: '\n',
  listItem: '\n',
  table: '\n',
  tableRow: '\t',
};

/** The words that a reader sees, without the marks that format them. */
export function wordsIn(node: Nodes): string {
  if (node.type === 'break') return '\n';
  if ('children' in node)
    return node.children
      .map(wordsIn)
      .filter(Boolean)
      .join(BETWEEN_CHILDREN[node.type] ?? '');
  return 'value' in node ? node.value : ('alt' in node && node.alt) || '';
}
