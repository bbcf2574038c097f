// Lays a tree of records out in a line: each other branch stands where it parts from the one that goes on.

import type { BranchMark } from './transcript.ts';

export interface TreeNode {
  id: string;
  /** Empty for a root. */
  parent: string;
  time: number;
  /** Whether it starts a branch if it has siblings that could too. */
  mayPart: boolean;
}

/** Nodes that follow one another, and the places among them where branches part. */
interface Stretch<Node> {
  head?: Node;
  within?: Stretch<Node>;
  items: (Node | Stretch<Node>[])[];
  /** Of the newest node in it, or in what goes on from it. */
  newest: [time: number, place: number];
}

interface Choices<Node> {
  /** The node that the source names as the end of the main line. Otherwise that is the newest. */
  leaf?: string | undefined;
  isTakenBack?(head: Node, siblings: Node[]): boolean;
}

function isNewer([time, place]: Stretch<unknown>['newest'], than: Stretch<unknown>['newest']): boolean {
  return time === than[0] ? place > than[1] : time > than[0];
}

/** A node whose parent has not come yet is no branch, and follows the node before it. */
function stretchesOf<Node extends TreeNode>(nodes: Node[], leaf: string | undefined): Stretch<Node> {
  const seen = new Set(['']);
  const rivals = new Map<string, Node[]>();
  for (const node of nodes) {
    if (node.mayPart && seen.has(node.parent))
      (rivals.get(node.parent) ?? rivals.set(node.parent, []).get(node.parent))?.push(node);
    seen.add(node.id);
  }
  const heads = new Set(rivals.entries().flatMap(([parent, all]) => (all.length > 1 || parent === leaf ? all : [])));
  const root: Stretch<Node> = { items: [], newest: [0, -1] };
  const all = [root];
  const homes = new Map<string, Stretch<Node>>();
  const forks = new Map<string, Stretch<Node>[]>();
  let stretch = root;
  for (const [place, node] of nodes.entries()) {
    stretch = homes.get(node.parent) ?? (heads.has(node) ? root : stretch);
    if (heads.has(node)) {
      const fork = forks.get(node.parent) ?? [];
      if (fork.length === 0) stretch.items.push(fork);
      stretch = { head: node, within: stretch, items: [], newest: [0, -1] };
      forks.set(node.parent, fork);
      fork.push(stretch);
      all.push(stretch);
    }
    stretch.items.push(node);
    if (node.id) homes.set(node.id, stretch);
    const rank: Stretch<Node>['newest'] = [node.id === leaf ? Infinity : node.time, place];
    if (isNewer(rank, stretch.newest)) stretch.newest = rank;
  }
  for (const { within, newest } of all.reverse()) if (within && isNewer(newest, within.newest)) within.newest = newest;
  return root;
}

export function laidOut<Node extends TreeNode>(
  nodes: Node[],
  { leaf, isTakenBack }: Choices<Node> = {},
): (Node | BranchMark)[] {
  const line: (Node | BranchMark)[] = [];
  // Not by recursion, since a conversation may have parted thousands of times.
  const left: (Node | BranchMark | Stretch<Node>[])[] = stretchesOf(nodes, leaf).items.reverse();
  for (let item = left.pop(); item; item = left.pop()) {
    if (!Array.isArray(item)) {
      line.push(item);
      continue;
    }
    const heads = item.map(({ head }) => head as Node);
    const newest = item.reduce((best, one) => (isNewer(one.newest, best.newest) ? one : best));
    const main = heads[0]?.parent === leaf ? undefined : newest;
    const others = item
      .filter((one) => one !== main)
      .flatMap(({ head, items }): typeof left => [
        { kind: 'branch', takenBack: isTakenBack?.(head as Node, heads) ?? false },
        ...items,
        { kind: 'rejoin' },
      ]);
    for (const next of others.concat(main?.items ?? []).reverse()) left.push(next);
  }
  return line;
}

/** For nodes that come in any order: each after its parent, and otherwise as they are. A loop of parents is cut. */
export function parentsFirst<Node extends TreeNode>(nodes: Node[]): Node[] {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const placed = new Set<Node>();
  for (const node of nodes) {
    const above = new Set<Node>();
    for (let up = node as Node | undefined; up && !placed.has(up) && !above.has(up); up = byId.get(up.parent))
      above.add(up);
    for (const one of [...above].reverse()) placed.add(one);
  }
  return [...placed];
}

/**
 * The nodes at which a later reading may start: on the main line, with all that is shown before them earlier in the
 * file, and all that is shown after them later.
 */
export function startsIn<Node extends TreeNode>(
  line: (Node | BranchMark)[],
  placeOf: (node: Node) => number,
): Set<Node> {
  const starts: Node[] = [];
  let latest = -1;
  let depth = 0;
  for (const item of line) {
    if ('kind' in item) {
      depth += item.kind === 'branch' ? 1 : -1;
      starts.length = 0;
      continue;
    }
    const place = placeOf(item);
    while (starts.length > 0 && placeOf(starts.at(-1) as Node) > place) starts.pop();
    if (depth === 0 && place > latest) starts.push(item);
    latest = Math.max(latest, place);
  }
  return new Set(starts);
}
