import './line-input.css';
import { type ComponentProps, type ReactNode, useLayoutEffect, useRef } from 'react';

interface Props extends Omit<ComponentProps<'input'>, 'value' | 'onChange'> {
  value: string;
  /** The words that are taken as the time. */
  marked: string[];
  onChange(value: string): void;
  onGiveBack(words: string): void;
}

/** The marks come a moment after the keys, so they are found again in the line as it is now. */
function placesOf(line: string, marked: string[]): [number, number][] {
  const places: [number, number][] = [];
  for (const words of marked) {
    const from = line.indexOf(words, places.at(-1)?.[1]);
    if (from >= 0) places.push([from, from + words.length]);
  }
  return places;
}

/** A line in which the words of the time are marked. A click on them gives them back to the title. */
export function LineInput({ value, marked, onChange, onGiveBack, className = '', ...rest }: Props): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const backdrop = useRef<HTMLDivElement>(null);
  const places = placesOf(value, marked);
  const followScroll = (): void => backdrop.current?.scrollTo({ left: input.current?.scrollLeft });
  // Only marks need it, and it makes the browser lay out the whole page.
  useLayoutEffect(() => {
    if (places.length > 0) followScroll();
  });
  const giveBackAt = (x: number): void => {
    if (input.current?.selectionStart !== input.current?.selectionEnd) return;
    for (const mark of backdrop.current?.querySelectorAll('mark') ?? []) {
      const { left, right } = mark.getBoundingClientRect();
      if (x >= left && x <= right) onGiveBack(mark.textContent);
    }
  };
  return (
    <div className={`line-input ${className}`}>
      <div ref={backdrop} aria-hidden dir="auto">
        {places.flatMap(([from, to], index) => [
          value.slice(places[index - 1]?.[1] ?? 0, from),
          <mark key={from}>{value.slice(from, to)}</mark>,
        ])}
        {value.slice(places.at(-1)?.[1] ?? 0)}
      </div>
      <input
        {...rest}
        ref={input}
        dir="auto"
        value={value}
        onChange={({ target }) => onChange(target.value)}
        onScroll={followScroll}
        onClick={({ clientX }) => giveBackAt(clientX)}
      />
    </div>
  );
}
