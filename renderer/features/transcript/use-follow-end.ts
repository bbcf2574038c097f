import { type RefObject, useLayoutEffect } from 'react';
import { useTranscript } from '../../stores/transcript.ts';

const AT_END_PIXELS = 40;
/** As the conversation changes, the list scrolls up by itself. Then a scroll is the user's only this soon after some input. */
const AFTER_INPUT = 600;
const SCROLLING_KEYS = /^(Arrow|Page|Home|End|Tab| )/;

/** Keeps the end of the conversation in view as it grows, until the user moves away from it. `stretch` names the list. */
export function useFollowEnd(frame: RefObject<HTMLElement | null>, stretch: number | undefined): void {
  useLayoutEffect(() => {
    const scroller = stretch === undefined ? undefined : frame.current?.querySelector('.transcript-list');
    if (!scroller?.firstElementChild) return;
    let lastTop = 0;
    let inputAt = Number.NEGATIVE_INFINITY;
    let changedAt = performance.now();
    let isPressed = false;
    const nearEnd = (): boolean =>
      !useTranscript.getState().hasLater &&
      scroller.scrollTop + scroller.clientHeight >= scroller.scrollHeight - AT_END_PIXELS;
    const follow = (): void => {
      if (useTranscript.getState().atEnd) scroller.scrollTop = scroller.scrollHeight;
      lastTop = scroller.scrollTop;
    };
    const onScroll = (): void => {
      const { atEnd } = useTranscript.getState();
      const moved = scroller.scrollTop - lastTop;
      const isUsers =
        isPressed || performance.now() - inputAt < AFTER_INPUT || performance.now() - changedAt > AFTER_INPUT;
      const isAtVeryEnd = scroller.scrollTop + scroller.clientHeight >= scroller.scrollHeight - 1;
      const nowAtEnd = atEnd ? isAtVeryEnd || !(isUsers && moved < 0) : moved > 0 && nearEnd();
      lastTop = scroller.scrollTop;
      if (nowAtEnd !== atEnd) useTranscript.setState({ atEnd: nowAtEnd });
    };
    const onInput = (event: Event): void => {
      const { type, target } = event;
      // An act on a message may make the list shorter, and the scroll that follows is not the user's.
      if (event instanceof KeyboardEvent && !SCROLLING_KEYS.test(event.key)) return;
      if (type === 'pointerdown' && (target as Element).closest('button, textarea')) return;
      inputAt = performance.now();
      if (type.startsWith('pointer')) isPressed = type === 'pointerdown';
    };
    let { unfolded } = useTranscript.getState();
    // The list's own scrolling insists for a while, which would fight a user who scrolls up during a reply.
    const sizes = new ResizeObserver(() => {
      const state = useTranscript.getState();
      // What the user has just unfolded stays where it is.
      if (state.unfolded !== unfolded || scroller.scrollHeight <= scroller.clientHeight)
        useTranscript.setState({ atEnd: nearEnd() });
      unfolded = state.unfolded;
      changedAt = performance.now();
      follow();
    });
    sizes.observe(scroller);
    sizes.observe(scroller.firstElementChild);
    const listening = new AbortController();
    const options = { signal: listening.signal, passive: true };
    scroller.addEventListener('scroll', onScroll, options);
    for (const type of ['wheel', 'keydown', 'pointerdown', 'touchmove'])
      scroller.addEventListener(type, onInput, options);
    window.addEventListener('pointerup', (event) => isPressed && onInput(event), options);
    const stopListening = useTranscript.subscribe(({ atEnd, items, growing }, before) => {
      if (items !== before.items || growing !== before.growing) changedAt = performance.now();
      if (atEnd && !before.atEnd) follow();
    });
    return () => {
      sizes.disconnect();
      listening.abort();
      stopListening();
    };
  }, [frame, stretch]);
}
