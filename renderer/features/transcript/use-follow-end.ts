import { type RefObject, useLayoutEffect } from 'react';
import { useTranscript } from '../../stores/transcript.ts';

const AT_END_PIXELS = 80;

/** Keeps the end of the conversation in view as it grows, until the user moves away from it. */
export function useFollowEnd(frame: RefObject<HTMLElement | null>, shown: boolean): void {
  useLayoutEffect(() => {
    const scroller = shown ? frame.current?.querySelector('.transcript-list') : undefined;
    if (!scroller?.firstElementChild) return;
    let { unfolded } = useTranscript.getState();
    let last = { top: 0, height: 0 };
    const nearEnd = (): boolean => scroller.scrollTop + scroller.clientHeight >= scroller.scrollHeight - AT_END_PIXELS;
    const onScroll = (): void => {
      const { atEnd } = useTranscript.getState();
      const movedUp = scroller.scrollTop < last.top && scroller.scrollHeight >= last.height;
      const nowAtEnd = nearEnd() || (atEnd && !movedUp);
      last = { top: scroller.scrollTop, height: scroller.scrollHeight };
      if (nowAtEnd !== atEnd) useTranscript.setState({ atEnd: nowAtEnd });
    };
    // The list's own scrolling insists for a while, which would fight a user who scrolls up during a reply.
    const sizes = new ResizeObserver(() => {
      const state = useTranscript.getState();
      if (state.unfolded !== unfolded) useTranscript.setState({ atEnd: nearEnd() });
      else if (state.atEnd) scroller.scrollTop = scroller.scrollHeight;
      unfolded = state.unfolded;
      last = { top: scroller.scrollTop, height: scroller.scrollHeight };
    });
    sizes.observe(scroller);
    sizes.observe(scroller.firstElementChild);
    scroller.addEventListener('scroll', onScroll);
    return () => {
      sizes.disconnect();
      scroller.removeEventListener('scroll', onScroll);
    };
  }, [frame, shown]);
}
