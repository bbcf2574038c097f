import type { Code, Definition, Nodes, Paragraph, PhrasingContent, RootContent } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown, gfmToMarkdown } from 'mdast-util-gfm';
import { newlineToBreak } from 'mdast-util-newline-to-break';
import { type Options, toMarkdown } from 'mdast-util-to-markdown';
import { cjkFriendlyExtension } from 'micromark-extension-cjk-friendly';
import { gfm } from 'micromark-extension-gfm';
import { GFM_OPTIONS, isTooCostlyToParse } from '../../../../shared/markdown.ts';

const LONGEST_PARSED = 100_000;

const WRITING: Options = {
  extensions: [gfmToMarkdown({ tablePipeAlign: false })],
  bullet: '-',
  // Many viewers read a pair of dollar signs as a formula.
  unsafe: [
    { character: '$', inConstruct: 'phrasing', notInConstruct: ['autolink', 'destinationLiteral', 'destinationRaw'] },
  ],
};

export function write(children: RootContent[]): string {
  return children.length > 0 ? `${toMarkdown({ type: 'root', children }, WRITING)}\n` : '';
}

export function heading(depth: 1 | 2, value: string): RootContent {
  return { type: 'heading', depth, children: [{ type: 'text', value: value.replace(/\s+/g, ' ') }] };
}

export function remark(value: string): Paragraph {
  return {
    type: 'paragraph',
    children: [{ type: 'emphasis', children: [{ type: 'text', value: value.replace(/\s+/g, ' ').trim() }] }],
  };
}

export function code(value: string): Code {
  return { type: 'code', value };
}

/** Reads as it was typed, whatever marks it holds, with its line breaks and indents. */
export function literal(text: string): Paragraph[] {
  const lineOf = (line: string, index: number): PhrasingContent[] => [
    ...(index > 0 ? [{ type: 'break' } as const] : []),
    { type: 'text', value: line.replace(/^[ \t]+/, (indent) => '\u00a0'.repeat(indent.length)).trimEnd() },
  ];
  return text
    .replace(/\r\n?/g, '\n')
    .split(/\n\s*\n/)
    .filter((paragraph) => paragraph.trim())
    .map((paragraph) => ({
      type: 'paragraph',
      children: paragraph.trimEnd().replace(/^\n/, '').split('\n').flatMap(lineOf),
    }));
}

function definitionsIn(node: Nodes): Definition[] {
  return node.type === 'definition' ? [node] : 'children' in node ? node.children.flatMap(definitionsIn) : [];
}

/** Images become links, so that nothing loads. References are resolved, since another reply may use the same labels. */
function tamed(node: Nodes, definitions: Map<string, Definition>): Nodes[] {
  if (node.type === 'definition') return [];
  const inner = 'children' in node ? node.children.flatMap((child) => tamed(child, definitions)) : undefined;
  if (node.type !== 'image' && node.type !== 'link' && node.type !== 'imageReference' && node.type !== 'linkReference')
    return [inner ? ({ ...node, children: inner } as Nodes) : node];
  const { url = '', title } = 'url' in node ? node : (definitions.get(node.identifier) ?? {});
  const label = (inner ?? [{ type: 'text', value: ('alt' in node && node.alt) || url }]) as PhrasingContent[];
  if (/^\s*(javascript|data|vbscript):/i.test(url)) return label;
  // A badge is an image inside a link, and links do not nest.
  return [
    { type: 'link', url, title, children: label.flatMap((child) => (child.type === 'link' ? child.children : child)) },
  ];
}

/** A reply or a note keeps its formatting. HTML in it is text, as in the window. */
export function formatted(markdown: string, keepsLineBreaks = false): RootContent[] {
  if (isTooCostlyToParse(markdown, LONGEST_PARSED)) return [code(markdown)];
  const root = fromMarkdown(markdown, {
    extensions: [gfm(GFM_OPTIONS), cjkFriendlyExtension(), { disable: { null: ['htmlFlow', 'htmlText'] } }],
    mdastExtensions: [gfmFromMarkdown()],
  });
  if (keepsLineBreaks) newlineToBreak(root);
  const definitions = new Map(
    definitionsIn(root)
      .reverse()
      .map((definition) => [definition.identifier, definition]),
  );
  return root.children.flatMap((child) => tamed(child, definitions)) as RootContent[];
}
