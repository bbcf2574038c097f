// A session's records as its source wrote them, with their side files. It only gains.

import { existsSync } from 'node:fs';
import type { JsonObject } from '../../../shared/json.ts';
import { jsonEqual } from '../../../shared/json.ts';
import type { Format, Gathering, PartPlace } from '../transcripts/format.ts';
import { type Cursor, JsonLines } from '../transcripts/json-lines.ts';
import type { Written } from '../transcripts/line-records.ts';
import type { Line, Part } from '../transcripts/transcript.ts';
import { asText, asTime } from '../transcripts/values.ts';
import { hashOf, merge, summarize } from './merge.ts';
import { type BlockName, Blocks, type NewBlock, Records, written } from './records.ts';
import { outranks, textsLost } from './versions.ts';

export interface PartState extends PartPlace {
  /** A JSONL file, and not a document or rows that were taken apart. */
  isLines: boolean;
  blocks: BlockName[];
  /** Of the newest copy that has been seen. */
  changedAt: number;
  /** In the file at `path`. It is stored in the commit of the records before it. */
  cursor?: Cursor | undefined;
}

export interface SideFileState {
  name: string;
  stamp: string;
  /** Null once it has been erased. */
  block: BlockName | null;
  /** Of each version that has been seen. */
  hashes: string[];
}

/** What is kept out of sight, each a list of records. */
interface Lists {
  /** The versions that were replaced. `of` is the hash of the record that took its place. */
  earlier: { at: number; texts: string[]; record?: string; of?: string; messageId?: string; sideFile?: string };
  /** The hashes of replaced versions, and of what replaced each. */
  replaced: { from: string; to: string };
  /** What a copy of 0.2.0 had, and its ids. */
  remnants: JsonObject;
  ids: { given: string; kept: string };
}

export type EarlierVersion = Lists['earlier'];

/** Says which blocks an original is made of. */
export interface Manifest {
  parts: PartState[];
  sideFiles: SideFileState[];
  lists: Partial<Record<keyof Lists, BlockName[]>>;
  facts: JsonObject;
  /** Hashes of the texts that have been erased, which the source's bookkeeping may go on repeating. */
  erasedTexts: string[];
  nextBlock: number;
}

export function blocksIn({ parts, sideFiles, lists }: Manifest): BlockName[] {
  const ofSideFiles = sideFiles.flatMap(({ block }) => (block ? [block] : []));
  return [...parts.flatMap(({ blocks }) => blocks), ...ofSideFiles, ...Object.values(lists).flat()];
}

export function lastName(name: string): string {
  return name.slice(name.lastIndexOf('/') + 1);
}

interface Surroundings {
  id: string;
  format: Format;
  now: number;
  /** The source is being written just now. */
  isGlance: boolean;
}

/** It writes nothing: its changes are handed to the writer. */
export class Original implements Gathering {
  readonly id: string;
  readonly manifest: Manifest;
  readonly blocks: Blocks;
  readonly damage = { badLines: 0, longLines: 0 };
  /** The parts that have gained at their end, each with the number of records that it had. */
  readonly grown = new Map<string, number>();
  /** The side files that have changed, and that no reader has asked for since. */
  readonly unreadSideFiles = new Set<string>();
  /** Something has changed other than by growing at the end. */
  isRearranged = false;
  /** Something that was on show is not any more. */
  hasReplaced = false;
  readonly #around: Surroundings;
  readonly #asLoaded: string;

  constructor(around: Surroundings, stored?: { manifest: Manifest; block(number: number): Uint8Array | undefined }) {
    this.#around = around;
    this.id = around.id;
    this.manifest = stored?.manifest ?? {
      parts: [],
      sideFiles: [],
      lists: {},
      facts: {},
      erasedTexts: [],
      nextBlock: 0,
    };
    this.blocks = new Blocks(this.manifest.nextBlock, stored?.block ?? (() => undefined));
    this.#asLoaded = stored ? JSON.stringify(stored.manifest) : '';
  }

  get facts(): JsonObject {
    return this.manifest.facts;
  }

  get hasChanged(): boolean {
    return this.#asLoaded === '' || JSON.stringify(this.manifest) !== this.#asLoaded;
  }

  get parts(): Part[] {
    return this.manifest.parts.map(({ slot, name, blocks }): Part => {
      const records = new Records(this.blocks, blocks);
      const at = (index: number): Line | undefined => {
        const { record } = records.at(index);
        return record && { record, slot, index };
      };
      function* lines(from = 0, to = records.count): Generator<Line> {
        for (let index = from; index < to; index++) {
          const line = at(index);
          if (line) yield line;
        }
      }
      return { slot, name, count: records.count, at, lines, bytesAt: (index) => records.at(index).bytes };
    });
  }

  get sideFileNames(): string[] {
    return this.manifest.sideFiles.map(({ name }) => lastName(name));
  }

  sideFile(name: string): Buffer | undefined {
    const block = this.manifest.sideFiles.find((file) => lastName(file.name) === name)?.block;
    this.unreadSideFiles.delete(name);
    return block ? this.blocks.bytesOf(block) : undefined;
  }

  note(facts: JsonObject): void {
    this.isRearranged ||= Object.entries(facts).some(([key, value]) => !jsonEqual(this.facts[key], value));
    Object.assign(this.facts, facts);
  }

  takeTitle(title: string, at: number | undefined): void {
    const kept = asText(this.facts.title);
    const keptAt = asTime(this.facts.titledAt);
    const titledAt = at ?? keptAt;
    if ((titledAt ?? 0) < (keptAt ?? 0)) return;
    // Other words for the same moment are a rewrite, and no new name.
    if (kept && kept !== title && titledAt === keptAt) {
      const [from, to] = [kept, title].map((text) => hashOf(`${keptAt} ${text}`)) as [string, string];
      if (this.currentHashes()(to) !== to || !outranks(Buffer.from(title), Buffer.from(kept), false)) return;
      if (this.manifest.erasedTexts.includes(hashOf(title))) return;
      this.addTo('earlier', [{ at: this.#around.now, texts: [kept] }]);
      // With no time to go by, an earlier name may be given again.
      if (keptAt !== undefined) this.addTo('replaced', [{ from, to }]);
      this.hasReplaced = true;
    }
    this.note({ title, ...(titledAt !== undefined && { titledAt }) });
  }

  takeLines(place: PartPlace, until?: number): void {
    using lines = new JsonLines(place.path, until);
    const part = this.#partAt(place, true);
    const kept = new Records(this.blocks, part.blocks);
    const goesOn = kept.count === 0 || (part.path === place.path && lines.skipTo(part.cursor, this.#around.isGlance));
    const { modifiedAt } = lines.file;
    const endsWithFile = goesOn ? this.#append(part, kept, lines) : this.#merge(part, kept, lines, modifiedAt);
    this.#settle(part, place, modifiedAt, endsWithFile);
    if (part.path === place.path) part.cursor = endsWithFile ? lines.cursor() : undefined;
    else if (this.grown.has(part.slot) || this.isRearranged) part.cursor = undefined;
    this.damage.badLines += lines.badLines;
    this.damage.longLines += lines.longLines;
  }

  takeRecords(place: PartPlace, records: JsonObject[], changedAt: number): void {
    const part = this.#partAt(place, false);
    const kept = new Records(this.blocks, part.blocks);
    const lines = records.values().map(written);
    if (kept.count === 0) this.#append(part, kept, lines);
    else this.#merge(part, kept, lines, changedAt);
    this.#settle(part, place, changedAt, changedAt >= part.changedAt);
  }

  firstChanged(slot: string): number {
    return this.isRearranged ? 0 : (this.grown.get(slot) ?? Number.POSITIVE_INFINITY);
  }

  lacksSideFile(name: string, stamp: string): boolean {
    const known = this.#sideFileNamed(name);
    return !known || (known.stamp !== stamp && known.block !== null);
  }

  takeSideFile(name: string, stamp: string, bytes: Buffer): void {
    const known = this.#sideFileNamed(name);
    const hash = hashOf(bytes);
    const file = known ?? { name, stamp, block: null, hashes: [] };
    if (!known) this.manifest.sideFiles.push(file);
    Object.assign(file, { name, stamp });
    if (file.hashes.includes(hash)) return;
    file.hashes.push(hash);
    const before = file.block && this.blocks.bytesOf(file.block);
    const [shorter, longer] = before && before.length > bytes.length ? [bytes, before] : [before, bytes];
    const merelyGrew = !shorter || longer.subarray(0, shorter.length).equals(shorter);
    const stands = !before || (merelyGrew ? longer === bytes : outranks(bytes, before, false));
    if (before && !merelyGrew) {
      const texts = [(stands ? before : bytes).toString()];
      this.addTo('earlier', [{ at: this.#around.now, texts, sideFile: lastName(name) }]);
      this.hasReplaced ||= stands;
    }
    if (!stands) return;
    file.block = this.blocks.addBytes(bytes);
    this.unreadSideFiles.add(lastName(name));
  }

  list<Name extends keyof Lists>(name: Name): Lists[Name][] {
    return Array.from(new Records(this.blocks, this.manifest.lists[name]), ({ record }) => record as Lists[Name]);
  }

  addTo<Name extends keyof Lists>(name: Name, items: Lists[Name][]): void {
    if (items.length > 0)
      this.manifest.lists[name] = new Records(this.blocks, this.manifest.lists[name]).withMore(
        items.map(written),
      ).names;
  }

  setList<Name extends keyof Lists>(name: Name, items: Lists[Name][]): void {
    delete this.manifest.lists[name];
    this.addTo(name, items);
  }

  /** Gives a function that turns the hash of any version of a record into that of the one which stands. */
  currentHashes(): (hash: string) => string {
    const replaced = new Map(this.list('replaced').map(({ from, to }) => [from, to]));
    return (hash) => {
      let current = hash;
      for (let steps = replaced.size; steps > 0 && replaced.has(current); steps--)
        current = replaced.get(current) as string;
      return current;
    };
  }

  /** By index. Nothing of what they replace is kept, and no file brings that back. */
  replace(slot: string, changes: Map<number, Written>): void {
    const part = this.manifest.parts.find((one) => one.slot === slot) as PartState;
    const kept = new Records(this.blocks, part.blocks);
    this.addTo(
      'replaced',
      [...changes].map(([index, { bytes }]) => ({ from: hashOf(kept.at(index).bytes), to: hashOf(bytes) })),
    );
    const items = Array.from({ length: kept.count }, (_, index) =>
      changes.has(index) ? () => changes.get(index) as Written : index,
    );
    part.blocks = kept.rearranged(items).names;
  }

  /** Lets go of the blocks that cannot be read, so that the source and the transcript can fill the gaps. */
  dropDamaged(): void {
    const { manifest, blocks } = this;
    const sound = (names: BlockName[]): BlockName[] => names.filter((name) => blocks.isSound(name));
    for (const part of manifest.parts) Object.assign(part, { blocks: sound(part.blocks), cursor: undefined });
    manifest.sideFiles = manifest.sideFiles.filter(({ block }) => !block || blocks.isSound(block));
    for (const [name, names] of Object.entries(manifest.lists)) manifest.lists[name as keyof Lists] = sound(names);
  }

  /** The blocks that the store lacks. */
  newBlocks(): NewBlock[] {
    this.manifest.nextBlock = this.blocks.next;
    return blocksIn(this.manifest).flatMap(([number]) => {
      const body = this.blocks.made.get(number);
      return body ? { number, body } : [];
    });
  }

  #sideFileNamed(name: string): SideFileState | undefined {
    return this.manifest.sideFiles.find((file) => lastName(file.name) === lastName(name));
  }

  #partAt(place: PartPlace, isLines: boolean): PartState {
    const known = this.manifest.parts.find(({ slot }) => slot === place.slot);
    if (known) return known;
    const part = { ...place, isLines, blocks: [], changedAt: 0 };
    this.manifest.parts.push(part);
    this.manifest.parts.sort((left, right) => (left.slot < right.slot ? -1 : 1));
    this.isRearranged = true;
    return part;
  }

  /** Of two copies, the part's path is that of the one which goes on furthest. */
  #settle(part: PartState, { path, name }: PartPlace, changedAt: number, isFurthest: boolean): void {
    const isAhead = isFurthest && (this.grown.has(part.slot) || !part.isLines);
    if (part.path !== path && (isAhead || !existsSync(part.path))) Object.assign(part, { path, name });
    part.changedAt = Math.max(part.changedAt, changedAt);
  }

  #append(part: PartState, kept: Records, lines: Iterable<Written>): true {
    const all = kept.withMore(lines);
    part.blocks = all.names;
    if (all.count > kept.count && !this.grown.has(part.slot)) this.grown.set(part.slot, kept.count);
    return true;
  }

  /** Says whether nothing that is kept comes after the last of these lines. */
  #merge(part: PartState, kept: Records, lines: Iterable<Written>, changedAt: number): boolean {
    const { format, now } = this.#around;
    const incoming = new Records(this.blocks).withMore(lines);
    const ours = summarize(kept, format);
    const theirs = summarize(incoming, format);
    const { order, versions, endsWithFile } = merge(ours, theirs, {
      current: this.currentHashes(),
      sharesKeys: format.sharesKeys,
    });
    const earlier = [] as EarlierVersion[];
    const replaced = [] as Lists['replaced'][];
    const standing = new Map<number, number>();
    for (const version of versions) {
      const old = kept.at(version.kept);
      const given = incoming.at(version.incoming);
      const isOlder = changedAt < part.changedAt;
      const stands = part.isLines ? outranks(given.bytes, old.bytes, isOlder) : !isOlder;
      const [loser, winner] = stands ? [old, given] : [given, old];
      const texts = loser.record && format.isPassing?.(loser.record) ? [] : textsLost(loser.record, winner.record);
      const from = hashOf(loser.bytes);
      const to = hashOf(winner.bytes);
      if (stands) standing.set(version.kept, version.incoming);
      if (texts.length > 0) earlier.push({ at: now, texts, record: loser.bytes.toString(), of: to });
      // Rows change all the time as they stream, and their times tell an older copy.
      if (texts.length > 0 || part.isLines) replaced.push({ from, to });
      this.hasReplaced ||= stands && texts.length > 0 && (part.isLines || changedAt === part.changedAt);
    }
    this.addTo('earlier', earlier);
    this.addTo('replaced', replaced);
    if (order.length > kept.count && !this.grown.has(part.slot)) this.grown.set(part.slot, kept.count);
    const items = order.map((item) => {
      const index = 'kept' in item ? standing.get(item.kept) : item.incoming;
      return index === undefined ? (item as { kept: number }).kept : () => incoming.at(index);
    });
    this.isRearranged ||= items.some((item, index) => index < kept.count && item !== index);
    if (items.some((item) => typeof item !== 'number')) part.blocks = kept.rearranged(items).names;
    return endsWithFile;
  }
}
