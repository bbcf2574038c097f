import { type KeyboardEvent, type ReactNode, useEffect, useRef } from 'react';
import { isPressed } from '../../ui/keys.ts';
import { Empty } from '../../ui/Page.tsx';

/** Stands in for a list of reminders that has no rows, and keeps its key for adding one. */
export function EmptyList({ title, hint, onAdd }: { title: string; hint: string; onAdd(): void }): ReactNode {
  const box = useRef<HTMLElement>(null);
  // The focus may have gone with the last row.
  useEffect(() => {
    if (document.activeElement?.matches('body, h1')) box.current?.focus();
  });
  const onKeyDown = (event: KeyboardEvent): void => {
    if (!isPressed('N', event.nativeEvent)) return;
    event.preventDefault();
    onAdd();
  };
  return (
    <section ref={box} className="empty-list" aria-label={title} tabIndex={-1} onKeyDown={onKeyDown}>
      <Empty title={title} hint={hint} />
    </section>
  );
}
