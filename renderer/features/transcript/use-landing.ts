// Marks the words that are sought, and brings the message or the word that the window was sent to into view.
import { type RefObject, useEffect } from 'react';
import { finderFor } from '../../../shared/session/find.ts';
import type { Revealing } from '../../stores/sessions.ts';
import { useTranscript } from '../../stores/transcript.ts';

const MOST_MARKED = 2000;
/** Rows are measured, folds open and code is coloured over the next frames, and each of those moves the target. */
const SETTLING_FRAMES = 30;
const FOCUSING_FRAMES = 8;
const MARGIN_PIXELS = 48;

/** A match may span several nodes, as in code that is coloured. */
function* rangesIn(piece: Element, finder: RegExp): Generator<Range> {
  const nodes: { node: Node; start: number }[] = [];
  let text = '';
  for (const walker = document.createTreeWalker(piece, NodeFilter.SHOW_TEXT); walker.nextNode(); ) {
    nodes.push({ node: walker.currentNode, start: text.length });
    text += walker.currentNode.nodeValue;
  }
  let index = 0;
  const placeOf = (offset: number, isEnd: boolean): [Node, number] => {
    while ((nodes[index + 1]?.start ?? Number.POSITIVE_INFINITY) + Number(isEnd) <= offset) index++;
    const { node, start } = nodes[index] as (typeof nodes)[number];
    return [node, offset - start];
  };
  for (const match of text.matchAll(finder)) {
    const range = new Range();
    range.setStart(...placeOf(match.index, false));
    range.setEnd(...placeOf(match.index + match[0].length, true));
    yield range;
  }
}

function piecesIn(root: Element): Element[] {
  return [...root.querySelectorAll('[data-text]:not([data-text] [data-text])')];
}

/** The last one, if the page has fewer than were counted. */
function soughtRange(root: Element, { seq, skip = 0 }: Revealing, finder: RegExp): Range | undefined {
  const own = piecesIn(root).filter((piece) => piece.closest<HTMLElement>('[data-seq]')?.dataset.seq === String(seq));
  return [
    ...own
      .values()
      .flatMap((piece) => rangesIn(piece, finder))
      .take(skip + 1),
  ].at(-1);
}

/** `stretch` names the list, once it holds the target. */
export function useLanding(
  frame: RefObject<HTMLElement | null>,
  revealing: Revealing | null,
  stretch: number | undefined,
): void {
  useEffect(() => {
    const scroller = stretch === undefined ? undefined : frame.current?.querySelector('.transcript-list');
    if (!scroller || !revealing) return;
    const finder = finderFor(revealing.words ?? '');
    let range: Range | undefined;
    const mark = (): void => {
      if (!finder) return;
      range = soughtRange(scroller, revealing, finder);
      const all = piecesIn(scroller)
        .values()
        .flatMap((piece) => rangesIn(piece, finder));
      CSS.highlights.set('found', new Highlight(...all.take(MOST_MARKED)));
      CSS.highlights.set('sought', Object.assign(new Highlight(...(range ? [range] : [])), { priority: 1 }));
    };
    let framesLeft = SETTLING_FRAMES;
    let isStale = true;
    let request = 0;
    const land = (): void => {
      const target =
        range ?? scroller.querySelector(`[data-seq="${revealing.seq}"]`) ?? scroller.querySelector('[data-revealed]');
      const box = target?.getBoundingClientRect();
      const view = scroller.getBoundingClientRect();
      if (!box) return;
      // Each time, since a dialog that is closing hands the focus back to where it was.
      if (revealing.takesFocus && framesLeft > SETTLING_FRAMES - FOCUSING_FRAMES)
        scroller.querySelector<HTMLElement>(`.message[data-seq="${revealing.seq}"]`)?.focus({ preventScroll: true });
      const wanted = view.top + Math.max(MARGIN_PIXELS, (view.height - box.height) / 2);
      if (box.top >= view.top && box.bottom <= view.bottom - (range ? MARGIN_PIXELS / 2 : 0)) return;
      useTranscript.setState({ atEnd: false });
      scroller.scrollTop += box.top - wanted;
    };
    const eachFrame = (): void => {
      if (isStale) mark();
      isStale = false;
      if (framesLeft > 0) land();
      request = --framesLeft > 0 ? requestAnimationFrame(eachFrame) : 0;
    };
    const changes = new MutationObserver(() => {
      isStale = true;
      request ||= requestAnimationFrame(eachFrame);
    });
    changes.observe(scroller, { childList: true, characterData: true, subtree: true });
    const listening = new AbortController();
    const giveWay = (): void => {
      framesLeft = 0;
    };
    for (const type of ['wheel', 'pointerdown', 'keydown'])
      scroller.addEventListener(type, giveWay, { signal: listening.signal, passive: true });
    eachFrame();
    return () => {
      cancelAnimationFrame(request);
      changes.disconnect();
      listening.abort();
      CSS.highlights.clear();
    };
  }, [frame, revealing, stretch]);
}
