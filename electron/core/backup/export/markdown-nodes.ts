import type { Code, Definition, Nodes, Paragraph, PhrasingContent, RootContent } from 'mdast';
import { gfmToMarkdown } from 'mdast-util-gfm';
import { newlineToBreak } from 'mdast-util-newline-to-break';
import { type Options, toMarkdown } from 'mdast-util-to-markdown';
import { isTooCostlyToParse } from '../../../../shared/markdown.ts';
import { parseMarkdown } from '../../../../shared/markdown-tree.ts';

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

export function picture(url: string, alt: string): Paragraph {
  return { type: 'paragraph', children: [{ type: 'image', url, alt }] };
}

/** One that is never closed runs to the end. */
const FENCED = /^( *)(`{3,}(?!`)|~{3,}(?!~))([^`\n]*)\n([\s\S]*?)(?:^ *\2[`~]*[ \t]*$|(?![\s\S]))/gm;

/** Markdown drops an indent anywhere but in a block of code, so that is where indented lines go. */
function unfenced(text: string): RootContent[] {
  const lineOf = (line: string, index: number): PhrasingContent[] => [
    ...(index > 0 ? [{ type: 'break' } as const] : []),
    { type: 'text', value: line.trimEnd() },
  ];
  const blocks: RootContent[] = [];
  for (const [, gap, paragraph = ''] of text.matchAll(/((?:[^\S\n]*\n)*)((?:[^\S\n]*\S.*(?:\n|$))+|[^\S\n]*$)/g)) {
    const last = blocks.at(-1);
    const lines = paragraph.trimEnd();
    if (!lines) continue;
    if (!/^[ \t]/m.test(lines)) blocks.push({ type: 'paragraph', children: lines.split('\n').flatMap(lineOf) });
    else if (last?.type === 'code') last.value += `\n${gap}${lines}`;
    else blocks.push(code(lines));
  }
  return blocks;
}

/** Reads as it was typed, whatever marks it holds, with its line breaks. Its code stays code. */
export function literal(typed: string): RootContent[] {
  const text = typed.replace(/\r\n?|[\u2028\u2029]/g, '\n');
  const blocks: RootContent[][] = [];
  let done = 0;
  for (const { 0: whole, 1: indent, 3: info = '', 4: body = '', index } of text.matchAll(FENCED)) {
    const [, lang, meta] = /^\s*(\S*)\s*(.*)/.exec(info) ?? [];
    const value = body.replace(/\n$/, '').replace(new RegExp(`^${indent}`, 'gm'), '');
    blocks.push(unfenced(text.slice(done, index)), [{ ...code(value), lang, meta }]);
    done = index + whole.length;
  }
  return [...blocks.flat(), ...unfenced(text.slice(done))];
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
  const root = parseMarkdown(markdown);
  if (keepsLineBreaks) newlineToBreak(root);
  const definitions = new Map(
    definitionsIn(root)
      .reverse()
      .map((definition) => [definition.identifier, definition]),
  );
  return root.children.flatMap((child) => tamed(child, definitions)) as RootContent[];
}
